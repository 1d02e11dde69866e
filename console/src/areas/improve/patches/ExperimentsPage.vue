<script setup lang="ts">
import { ref, useTemplateRef } from "vue";

import { api, got, type Row } from "@/api/client";
import ChangeList from "@/components/ChangeList.vue";
import DataList from "@/components/DataList.vue";
import { confirmed, done } from "@/components/feedback";
import PageFrame from "@/components/PageFrame.vue";
import { useWorkflows } from "@/components/pickers";
import StatusTag from "@/components/StatusTag.vue";
import { t } from "@/i18n";

import { optionsOf, rate, scope } from "../shared";
import ArmTable from "./ArmTable.vue";
import { changesOf } from "./patch";

const [workflows, table, opened] = [useWorkflows(), useTemplateRef("table"), ref<Row>()];

const nameOf = (row: Row) => [workflows.nameOf(row.assistant_id), row.node, row.segment].filter(Boolean).join(" › ");
const arm = (key: string) => ({ key, minWidth: 125, text: (row: Row) => rate(row.results?.[key][row.measure]) });

async function open(row: Row) {
  const patch = await got(api.GET("/api/patches/{patch_id}", { params: { path: { patch_id: row.patch_id } } }));
  opened.value = { ...row, patch };
}

async function stop(row: Row) {
  if (!(await confirmed(t("improve.stopAsk"), t("improve.stop")))) return;
  await api.POST("/api/experiments/{experiment_id}/stop", { params: { path: { experiment_id: row.id } } });
  done();
  await table.value!.reload();
}
</script>

<template>
  <PageFrame>
    <DataList
      ref="table"
      :scope
      :list="(query) => api.GET('/api/experiments', { params: { query } })"
      :filters="[{ key: 'status', options: optionsOf('experiment', ['running', 'won', 'lost', 'stopped']) }]"
      :columns="[
        { key: 'target', text: nameOf, minWidth: 150 },
        { key: 'measure', as: 'value' },
        { key: 'percent', minWidth: 100 },
        arm('control'),
        arm('variant'),
        { key: 'status' },
        { key: 'started_at' },
      ]"
      :empty="t('improve.noExperiments')"
    >
      <template #cell-status="{ row }"><StatusTag :value="row.status" field="experiment" /></template>
      <template #actions="{ row }">
        <el-button link type="primary" @click="open(row)">{{ t("action.details") }}</el-button>
        <el-button v-if="row.status === 'running'" link type="danger" @click="stop(row)">
          {{ t("improve.stop") }}
        </el-button>
      </template>
    </DataList>
    <el-drawer v-if="opened" model-value :title="nameOf(opened)" size="680" @close="opened = undefined">
      <div class="stack">
        <div class="row">
          <StatusTag :value="opened.status" field="experiment" />
          <span class="muted">{{ t(`improve.verdict.${opened.status}`) }}</span>
        </div>
        <ArmTable :experiment="opened" />
        <ChangeList class="card" :changes="changesOf(opened.patch, opened.patch.chosen)" />
      </div>
    </el-drawer>
  </PageFrame>
</template>
