<script setup lang="ts">
import { ref, useTemplateRef } from "vue";

import { api, type Row } from "@/api/client";
import { moment } from "@/components/format";
import ImportDialog from "@/components/ImportDialog.vue";
import PageFrame from "@/components/PageFrame.vue";
import RecordList from "@/components/RecordList.vue";
import { label, t } from "@/i18n";
import { can } from "@/session";

import { addEntry, ENTRY_FORM } from "./entries";
import SearchTest from "./SearchTest.vue";

const [table, importing, testing] = [useTemplateRef("table"), ref(false), ref(false)];

const at = (row: Row) => ({ params: { path: { entry_id: row.id } } });
const editing = {
  create: addEntry,
  update: (body: never, row: Row) => api.PUT("/api/knowledge/entries/{entry_id}", { ...at(row), body }),
  remove: (row: Row) => api.DELETE("/api/knowledge/entries/{entry_id}", at(row)),
};
const isExpired = (row: Row) => new Date(row.expires_at) < new Date();
const kinds = [
  { value: true, label: label("approved", ["entry"]) },
  { value: false, label: t("knowledge.reworded") },
];
</script>

<template>
  <PageFrame>
    <template #actions>
      <el-button @click="testing = true">{{ t("knowledge.searchTest") }}</el-button>
      <el-button v-if="can('manage', 'imports')" @click="importing = true">{{ t("knowledge.importFile") }}</el-button>
    </template>
    <RecordList
      ref="table"
      :noun="t('knowledge.entry')"
      scope="entry"
      :list="(query) => api.GET('/api/knowledge/entries', { params: { query } })"
      :columns="[
        { key: 'title', minWidth: 200 },
        { key: 'text', minWidth: 340 },
        { key: 'use', width: 190 },
        { key: 'source' },
      ]"
      :filters="[{ key: 'q' }, { key: 'approved', label: label('use', ['entry']), options: kinds }]"
      :empty="t('knowledge.noEntries')"
      :form="ENTRY_FORM"
      :actions-width="120"
      v-bind="can('manage', 'knowledge') ? editing : {}"
    >
      <template #cell-title="{ row }">
        <div>{{ row.title }}</div>
        <div v-if="row.similar.length" class="muted">{{ t("knowledge.similar", row.similar.length) }}</div>
      </template>
      <template #cell-use="{ row }">
        <el-tag v-if="row.expires_at && isExpired(row)" disable-transitions type="danger">{{
          t("knowledge.expired")
        }}</el-tag>
        <el-tag v-else disable-transitions :type="row.approved ? 'success' : 'info'">{{
          kinds[row.approved ? 0 : 1].label
        }}</el-tag>
        <div v-if="row.expires_at" class="muted">{{ t("knowledge.until", { at: moment(row.expires_at) }) }}</div>
        <div v-if="row.attachment">
          <a :href="row.attachment" target="_blank" rel="noopener noreferrer">{{ label("attachment", ["entry"]) }}</a>
        </div>
      </template>
    </RecordList>
    <ImportDialog v-if="importing" kind="knowledge" @imported="table?.reload()" @close="importing = false" />
    <el-drawer v-model="testing" :title="t('knowledge.searchTest')" size="520"><SearchTest /></el-drawer>
  </PageFrame>
</template>
