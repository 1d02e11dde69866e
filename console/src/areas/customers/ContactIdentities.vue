<script setup lang="ts">
import { ref, useTemplateRef } from "vue";

import { api, got, type Page, type Row } from "@/api/client";
import DataList from "@/components/DataList.vue";
import { confirmed, done, useLoaded } from "@/components/feedback";
import { t, valueLabel } from "@/i18n";
import { can } from "@/session";

const { id } = defineProps<{ id: string }>();
const emit = defineEmits<{ merged: [] }>();

const [params, table, q, other] = [{ path: { contact_id: id } }, useTemplateRef("table"), ref(""), ref<string>()];
const named = (row: Row) => [row.name, row.phone, row.id].filter(Boolean).join(" · ");

const { data: options, reload } = useLoaded(async () => {
  const { items } = await got<Page>(api.GET("/api/contacts", { params: { query: { q: q.value, limit: 20 } } }));
  return items.filter((row) => row.id !== id).map((row) => ({ value: row.id, label: named(row) }));
});

function find(typed: string) {
  q.value = typed;
  return reload();
}

async function merge() {
  if (!(await confirmed(t("customers.mergeAsk", { name: other.value }), t("customers.merge")))) return;
  await api.POST("/api/contacts/{contact_id}/merge", { params, body: { contact_id: other.value! } });
  other.value = undefined;
  done();
  emit("merged");
  await Promise.all([table.value!.reload(), find("")]);
}
</script>

<template>
  <div class="stack">
    <DataList
      ref="table"
      scope="customers"
      :list="() => api.GET('/api/identities/{contact_id}', { params })"
      :columns="[
        { key: 'kind', text: (row) => row.channel ?? valueLabel(row.kind, 'identity') },
        { key: 'value', as: 'code', minWidth: 260 },
      ]"
      :empty="t('customers.noIdentities')"
    />
    <div v-if="can('manage', 'contacts')" class="row">
      <el-select
        v-model="other"
        class="grow"
        :options
        :placeholder="t('customers.samePerson')"
        :aria-label="t('customers.samePerson')"
        :remote-method="find"
        filterable
        remote
      />
      <el-button :disabled="!other" @click="merge">{{ t("customers.merge") }}</el-button>
    </div>
  </div>
</template>
