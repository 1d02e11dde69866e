<script setup lang="ts">
import { reactive, useTemplateRef } from "vue";

import { api, got, type Row } from "@/api/client";
import { inOwnLanguage } from "@/api/wording";
import DataList from "@/components/DataList.vue";
import PageFrame from "@/components/PageFrame.vue";
import FormCard from "@/forms/FormCard.vue";
import { t, valueLabel } from "@/i18n";
import { can } from "@/session";

import { scope } from "./shared";

const [jobs, history, running] = [useTemplateRef("jobs"), useTemplateRef("history"), reactive(new Set<string>())];

async function run({ name }: Row) {
  running.add(name);
  await api.POST("/api/learning/jobs/{name}/run", { params: { path: { name } } }).finally(() => running.delete(name));
  await Promise.all([jobs.value!.reload(), history.value!.reload()]);
}

function outcome({ result, error }: Row): string {
  const counted = ["weak", "experiments", "strategies", "patches"].filter((name) => result?.[name]);
  return (
    inOwnLanguage(error) ??
    counted.map((name) => t(`improve.found.${name}`, Object.keys(result[name]).length)).join(" · ")
  );
}
</script>

<template>
  <PageFrame>
    <FormCard
      v-if="can('manage', 'settings')"
      :form="{ schema: 'LearningPolicy' }"
      :load="async () => (await got(api.GET('/api/settings'))).learning"
      :submit="(learning) => api.PATCH('/api/settings', { body: { learning } })"
    />
    <DataList
      ref="jobs"
      :scope
      :list="(query) => api.GET('/api/learning/jobs', { params: { query } })"
      :columns="[
        { key: 'job', minWidth: 360 },
        { key: 'last_run_at', text: (row) => row.last_run?.started_at },
      ]"
    >
      <template #cell-job="{ row }">
        {{ valueLabel(row.name, "job") }}
        <div class="muted">{{ valueLabel(row.name, "jobAbout") }}</div>
      </template>
      <template #actions="{ row }">
        <el-button link type="primary" :loading="running.has(row.name)" @click="run(row)">
          {{ t("improve.runNow") }}
        </el-button>
      </template>
    </DataList>
    <DataList
      ref="history"
      :scope
      :list="(query) => api.GET('/api/learning/runs', { params: { query } })"
      :columns="[
        { key: 'job', as: 'value' },
        { key: 'by_hand', text: (row) => t(row.scheduled_for ? 'common.no' : 'common.yes') },
        { key: 'status' },
        { key: 'result', text: outcome, minWidth: 300 },
        { key: 'started_at' },
      ]"
      :empty="t('improve.noRuns')"
    >
      <template #toolbar>
        <strong>{{ t("improve.history") }}</strong>
      </template>
    </DataList>
  </PageFrame>
</template>
