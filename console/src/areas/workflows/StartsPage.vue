<script setup lang="ts">
import { computed } from "vue";

import { api, type Row } from "@/api/client";
import PageFrame from "@/components/PageFrame.vue";
import { useSegments, useWorkflows } from "@/components/pickers";
import RecordList from "@/components/RecordList.vue";
import { t } from "@/i18n";

const TIMES = { daily: "0 10 * * *", weekly: "0 10 * * 1", monthly: "0 10 1 * *" };

const [workflows, segments] = [useWorkflows(), useSegments()];
const times = Object.entries(TIMES).map(([name, value]) => ({ value, label: t(`starts.${name}`) }));
const fields = computed(() => ({
  assistant_id: { options: workflows.options.value },
  segment: { options: segments.options.value },
  cron: { options: times, open: true },
}));
const workflow = { key: "assistant_id", text: (row: Row) => workflows.nameOf(row.assistant_id) };

const binding = {
  type: "object",
  required: ["assistant_id", "tags"],
  properties: {
    assistant_id: { type: "string" },
    priority: { type: "integer", default: 0 },
    tags: { type: "array", items: { type: "string" } },
  },
};
const at = ({ assistant_id = "-" }: Row) => ({ path: { assistant_id } });
const bind = ({ assistant_id, ...body }: Row) =>
  api.PUT("/api/bindings/{assistant_id}", { params: at({ assistant_id }), body: body as never });
</script>

<template>
  <PageFrame>
    <RecordList
      :noun="t('starts.binding')"
      scope="starts"
      :list="(query) => api.GET('/api/bindings', { params: { query } })"
      :columns="[workflow, { key: 'tags', minWidth: 240 }, { key: 'priority' }]"
      :empty="t('starts.noBindings')"
      :form="{ schema: binding, fields }"
      :edit-form="{ locked: ['assistant_id'] }"
      :create="bind"
      :update="bind"
      :remove="(row) => api.DELETE('/api/bindings/{assistant_id}', { params: at(row) })"
    />
    <RecordList
      :noun="t('starts.schedule')"
      scope="starts"
      :list="(query) => api.GET('/api/schedules', { params: { query } })"
      :columns="[
        workflow,
        { key: 'cron', text: (row) => times.find(({ value }) => value === row.cron)?.label ?? row.cron },
        { key: 'audience', text: (row) => row.tag ?? row.segment },
        { key: 'next_at' },
      ]"
      :empty="t('starts.noSchedules')"
      :form="{ schema: 'Schedule', fields }"
      :create="(body) => api.POST('/api/schedules', { body })"
      :remove="(row) => api.DELETE('/api/schedules/{schedule_id}', { params: { path: { schedule_id: row.id } } })"
    />
  </PageFrame>
</template>
