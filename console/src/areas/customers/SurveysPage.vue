<script setup lang="ts">
import { api, type Row } from "@/api/client";
import ChatLink from "@/components/ChatLink.vue";
import ContactLink from "@/components/ContactLink.vue";
import DataList from "@/components/DataList.vue";
import { NOTHING } from "@/components/format";
import PageFrame from "@/components/PageFrame.vue";
import { useWorkflows } from "@/components/pickers";
import { t } from "@/i18n";
import { can } from "@/session";

const workflows = can("manage", "workflows") ? useWorkflows() : undefined;
const workflow = workflows ? [{ key: "assistant_id", text: (row: Row) => workflows.nameOf(row.assistant_id) }] : [];
const scored = (key: string) => ({
  key,
  text: (row: Row) => (row[key] == null ? NOTHING : `${row[key]} / ${row.out_of}`),
});
</script>

<template>
  <PageFrame>
    <DataList
      scope="customers"
      :list="(query) => api.GET('/api/surveys/averages', { params: { query } })"
      :columns="[...workflow, { key: 'question' }, scored('average'), { key: 'answers', as: 'count' }]"
      :empty="t('customers.noScores')"
    />
    <DataList
      scope="customers"
      :list="(query) => api.GET('/api/surveys/answers', { params: { query } })"
      :filters="[
        ...(workflows ? [{ key: 'assistant_id', options: workflows.options.value }] : []),
        { key: 'question' },
      ]"
      :columns="[
        { key: 'contact_id' },
        { key: 'question' },
        scored('score'),
        { key: 'text', minWidth: 240 },
        { key: 'answered_at' },
      ]"
      :empty="t('customers.noAnswers')"
    >
      <template #cell-contact_id="{ row }"><ContactLink :row /></template>
      <template #actions="{ row }"><ChatLink :thread-id="row.thread_id" /></template>
    </DataList>
  </PageFrame>
</template>
