<script setup lang="ts">
import { api, type Row } from "@/api/client";
import DataList from "@/components/DataList.vue";
import PageFrame from "@/components/PageFrame.vue";
import { t, valueLabel } from "@/i18n";

import { MEASURES, rate, scope, useSlugs } from "./shared";

const workflows = useSlugs({ withDrafts: false }).options;

const list = ({ assistant = workflows.value[0].value, ...query }: Row) =>
  api.GET("/api/learning/workflows/{assistant_id}/nodes", { params: { path: { assistant_id: assistant }, query } });
</script>

<template>
  <PageFrame>
    <DataList
      v-if="workflows.length"
      :scope
      :list
      :filters="[{ key: 'assistant', options: workflows, initial: workflows[0].value }]"
      :columns="[
        { key: 'node', text: (row) => [row.node, row.segment].filter(Boolean).join(' · ') },
        { key: 'visits', as: 'count', width: 90 },
        ...MEASURES.map((key) => ({ key, minWidth: 140, text: (row: Row) => rate(row[key]) })),
        { key: 'symptoms', minWidth: 170 },
      ]"
      :empty="t('improve.noVisits')"
    >
      <template #cell-symptoms="{ row }">
        <div class="row">
          <el-tag v-for="each in row.symptoms" :key="each" type="danger">{{ valueLabel(each, "symptom") }}</el-tag>
        </div>
      </template>
    </DataList>
  </PageFrame>
</template>
