<script setup lang="ts">
import { ref, useTemplateRef } from "vue";
import { useRoute } from "vue-router";

import { api, got, type Page, type Row } from "@/api/client";
import DataList from "@/components/DataList.vue";
import { confirmed, done, usePolling } from "@/components/feedback";
import PageFrame from "@/components/PageFrame.vue";
import { t } from "@/i18n";

import { editionName, useSlugs } from "../shared";
import EvaluationDrawer from "./EvaluationDrawer.vue";

const [workflows, table] = [useSlugs(), useTemplateRef("table")];
const opened = ref(useRoute().query.open as string | undefined);
const of = (row: Row) => ({ path: { evaluation_id: row.id } });

let isRunning = false;
usePolling(() => isRunning && table.value!.reload(), 1);

async function list(query: Row) {
  const data = await got<Page>(api.GET("/api/evaluations", { params: { query } }));
  isRunning = data.items.some((each) => each.status === "running");
  return { data };
}

async function stop(row: Row) {
  await api.POST("/api/evaluations/{evaluation_id}/cancel", { params: of(row) });
  await table.value!.reload();
}

async function remove(row: Row) {
  if (!(await confirmed(t("improve.deleteRunAsk"), t("action.delete")))) return;
  await api.DELETE("/api/evaluations/{evaluation_id}", { params: of(row) });
  done(t("common.deleted"));
  await table.value!.reload();
}
</script>

<template>
  <PageFrame>
    <DataList
      ref="table"
      scope="scenario"
      :list
      :filters="[{ key: 'assistant', options: workflows.options.value }]"
      :columns="[
        { key: 'assistant', text: (row) => workflows.nameOf(row.assistant) || row.assistant },
        { key: 'status' },
        { key: 'played', text: (row) => `${row.played}/${row.plays}` },
        { key: 'scores', minWidth: 260 },
        { key: 'created_at' },
      ]"
      :empty="t('improve.noEvaluations')"
    >
      <template #cell-scores="{ row }">
        <div v-for="(score, side) in row.scores" :key="side">
          <span class="muted">{{ editionName(row.versions[side]) }}&ensp;</span>
          <el-text :type="score.failed ? 'danger' : ''">{{ t("improve.tally", score) }}</el-text>
        </div>
      </template>
      <template #actions="{ row }">
        <el-button link type="primary" @click="opened = row.id">{{ t("action.details") }}</el-button>
        <el-button v-if="row.status === 'running'" link @click="stop(row)">{{ t("improve.stop") }}</el-button>
        <el-button v-else link type="danger" @click="remove(row)">{{ t("action.delete") }}</el-button>
      </template>
    </DataList>
    <EvaluationDrawer v-if="opened" :id="opened" @close="opened = undefined" />
  </PageFrame>
</template>
