<!-- A list whose records are created, edited and deleted through one form. Each action shows if its call is given. -->
<script setup lang="ts">
import { ref, useTemplateRef } from "vue";

import type { Row } from "@/api/client";
import DataList from "@/components/DataList.vue";
import { confirmed, done } from "@/components/feedback";
import type { ListProps } from "@/components/lists";
import FormDialog from "@/forms/FormDialog.vue";
import type { FormProps } from "@/forms/schema";
import { t } from "@/i18n";

const props = defineProps<
  ListProps & {
    /** What one record is called. */
    noun: string;
    form: FormProps;
    /** What a new record starts with. */
    initial?: Row;
    /** What differs in the form when editing, such as `locked` keys. */
    editForm?: Partial<FormProps>;
    create?: (body: never) => Promise<unknown>;
    update?: (body: never, row: Row) => Promise<unknown>;
    remove?: (row: Row) => Promise<unknown>;
  }
>();

const table = useTemplateRef("table");
const editing = ref<{ row?: Row }>();

async function save(body: Row) {
  const row = editing.value!.row;
  await (row ? props.update!(body as never, row) : props.create!(body as never));
  await table.value!.reload();
}

async function deleteRow(row: Row) {
  const name = row.name ?? row.title ?? row[props.columns[0].key];
  if (!(await confirmed(t("common.deleteAsk", { name }), t("action.delete")))) return;
  await props.remove!(row);
  done(t("common.deleted"));
  await table.value!.reload();
}

defineExpose({ reload: () => table.value!.reload() });
</script>

<template>
  <DataList ref="table" :list :columns :filters :empty :scope :actions-width :selectable>
    <template v-if="create || $slots.toolbar" #toolbar="{ selected }">
      <el-button v-if="create" type="primary" @click="editing = {}">{{ t("common.newTitle", { noun }) }}</el-button>
      <slot name="toolbar" :selected />
    </template>
    <template v-for="{ key } in columns.filter((c) => $slots[`cell-${c.key}`])" :key #[`cell-${key}`]="{ row }">
      <slot :name="`cell-${key}`" :row />
    </template>
    <template v-if="update || remove || $slots.actions" #actions="{ row }">
      <slot name="actions" :row />
      <el-button v-if="update" link type="primary" @click="editing = { row }">{{ t("action.edit") }}</el-button>
      <el-button v-if="remove" link type="danger" @click="deleteRow(row)">{{ t("action.delete") }}</el-button>
    </template>
  </DataList>
  <FormDialog
    v-if="editing"
    :title="t(editing.row ? 'common.editTitle' : 'common.newTitle', { noun })"
    :form="{ scope, ...form, ...(editing.row && editForm) }"
    :initial="editing.row ?? initial"
    :submit="save"
    @close="editing = undefined"
  />
</template>
