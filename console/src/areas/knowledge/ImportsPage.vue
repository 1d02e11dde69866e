<script setup lang="ts">
import { ref, useTemplateRef } from "vue";

import { api, got, type Row } from "@/api/client";
import DataList from "@/components/DataList.vue";
import { confirmed } from "@/components/feedback";
import ImportDialog from "@/components/ImportDialog.vue";
import ImportReport from "@/components/importing/ImportReport.vue";
import PageFrame from "@/components/PageFrame.vue";
import ValueView from "@/components/ValueView.vue";
import { t, valueLabel } from "@/i18n";

const KINDS = ["knowledge", "products", "orders", "contacts", "sensitive-words"] as const;
const kinds = KINDS.map((value) => ({ value, label: valueLabel(value, "import") }));

const [table, importing, shown] = [useTemplateRef("table"), ref<(typeof KINDS)[number]>(), ref<Row>()];
const at = (row: Row, query: Row = {}) => ({ params: { path: { import_id: row.id }, query: query as never } });

async function show(row: Row) {
  shown.value = await got(api.GET("/api/imports/{import_id}", at(row)));
}

async function rollBack(row: Row) {
  if (!(await confirmed(t("knowledge.rollBackAsk", { name: row.name }), t("knowledge.rollBack")))) return;
  shown.value = await got(api.POST("/api/imports/{import_id}/rollback", at(row)));
}

/** One side of a change: the fields in which it differs from the other. */
function differing(side: Row | null, other: Row | null): Row {
  const differs = ([name, value]: [string, unknown]) =>
    other ? JSON.stringify(value) !== JSON.stringify(other[name]) : value != null && String(value) && value !== false;
  return Object.fromEntries(Object.entries(side ?? {}).filter(differs));
}
</script>

<template>
  <PageFrame>
    <template #actions>
      <el-dropdown trigger="click" @command="importing = $event">
        <el-button type="primary">{{ t("knowledge.importFile") }}</el-button>
        <template #dropdown>
          <el-dropdown-menu>
            <el-dropdown-item v-for="{ value, label } in kinds" :key="value" :command="value">{{
              label
            }}</el-dropdown-item>
          </el-dropdown-menu>
        </template>
      </el-dropdown>
    </template>
    <DataList
      ref="table"
      scope="import"
      :list="(query) => api.GET('/api/imports', { params: { query } })"
      :columns="[
        { key: 'name', minWidth: 160 },
        { key: 'kind', text: (row) => `${valueLabel(row.kind, 'import')} v${row.version}`, minWidth: 140 },
        { key: 'status' },
        { key: 'added', as: 'count', width: 80 },
        { key: 'changed', as: 'count', width: 95 },
        { key: 'skipped', as: 'count', width: 90 },
        { key: 'created_at' },
      ]"
      :filters="[{ key: 'kind', options: kinds }]"
      :empty="t('knowledge.noImports')"
      :actions-width="160"
    >
      <template #actions="{ row }">
        <el-button link type="primary" @click="show(row)">{{ t("action.details") }}</el-button>
        <el-button v-if="['done', 'running'].includes(row.status)" link type="danger" @click="rollBack(row)">
          {{ t("knowledge.rollBack") }}
        </el-button>
      </template>
    </DataList>
    <ImportDialog v-if="importing" :kind="importing" @imported="table?.reload()" @close="importing = undefined" />
    <el-drawer v-if="shown" model-value :title="t('knowledge.report')" size="860" @close="shown = undefined">
      <div class="stack">
        <ImportReport v-model="shown" @finished="table?.reload()" />
        <DataList
          v-if="shown.status === 'done' && shown.added + shown.changed + shown.removed"
          scope="import"
          :list="(query) => api.GET('/api/imports/{import_id}/changes', at(shown!, query))"
          :columns="[{ key: 'key' }, { key: 'before', minWidth: 200 }, { key: 'after', minWidth: 200 }]"
        >
          <template #cell-before="{ row }"
            ><ValueView :value="differing(row.before, row.after)" scope="column"
          /></template>
          <template #cell-after="{ row }"
            ><ValueView :value="differing(row.after, row.before)" scope="column"
          /></template>
        </DataList>
      </div>
    </el-drawer>
  </PageFrame>
</template>
