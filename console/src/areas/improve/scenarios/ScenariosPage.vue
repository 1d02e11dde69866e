<script setup lang="ts">
import { computed, markRaw, ref, useTemplateRef } from "vue";

import { api, download, got, type Page, type Row } from "@/api/client";
import PageFrame from "@/components/PageFrame.vue";
import RecordList from "@/components/RecordList.vue";
import FormDialog from "@/forms/FormDialog.vue";
import type { FormProps } from "@/forms/schema";
import TextFileField from "@/forms/TextFileField.vue";
import { t, valueLabel } from "@/i18n";

import { useSlugs } from "../shared";
import ChatPicker from "./ChatPicker.vue";
import RunDialog from "./RunDialog.vue";
import StepField from "./StepField.vue";

const scope = "scenario";
const TAGS = { rows: 0 };
const ORDER_STEPS = ["pay", "confirm", "ship", "deliver", "cancel"];

const [workflows, table] = [useSlugs(), useTemplateRef("table")];
const [running, recording, importing] = [ref<Row>(), ref(false), ref(false)];
const of = (row: Row) => ({ path: { scenario_id: row.id } });

const form = computed((): FormProps => ({
  schema: "Scenario",
  only: ["name", "assistant", "steps", "description", "start", "setup"],
  advanced: ["description", "start", "setup"],
  // Stand-in records are written in a file. An edit here keeps them.
  hidden: ["products", "slots", "coupons", "gifts", "knowledge", "orders", "settings"],
  fields: {
    assistant: { options: workflows.options.value },
    "steps[]": { widget: markRaw(StepField) },
    say: { rows: 1 },
    start: { schema: { format: "local-date-time" } },
    order: { options: ORDER_STEPS.map((value) => ({ value, label: valueLabel(value, "orderStep") })) },
    acts: { placeholder: t("improve.nothingDone") },
    ...Object.fromEntries(["says", "says_any", "never_says", "tools", "no_tools"].map((name) => [name, TAGS])),
  },
}));

async function list(query: Row) {
  const page = await got<Page>(api.GET("/api/scenarios", { params: { query } }));
  return { data: { ...page, items: page.items.map((row) => ({ ...row, ...row.scenario })) } };
}

async function importFile({ file = "" }: Row) {
  const headers = { "Content-Type": "application/yaml" };
  await api.POST("/api/scenarios/import", { body: file, bodySerializer: (text) => text, headers });
  await table.value!.reload();
}
</script>

<template>
  <PageFrame>
    <template #actions>
      <el-button @click="importing = true">{{ t("workflows.import") }}</el-button>
      <el-button @click="download('/api/scenarios/export', 'scenarios.yaml')">{{ t("action.export") }}</el-button>
    </template>
    <RecordList
      ref="table"
      :scope
      :noun="t('improve.scenario')"
      :list
      :filters="[{ key: 'assistant', options: workflows.options.value }]"
      :columns="[
        { key: 'name', minWidth: 220 },
        { key: 'assistant', text: (row) => workflows.nameOf(row.assistant) || row.assistant },
        { key: 'opening', text: (row) => row.steps.find((step: Row) => step.say)?.say, minWidth: 200 },
        { key: 'steps', text: (row) => row.steps.length, width: 80 },
        { key: 'updated_at' },
      ]"
      :empty="t('improve.noScenarios')"
      :form
      :initial="{ steps: [{ say: '', expect: { says: [] } }] }"
      :create="(body) => api.POST('/api/scenarios', { body })"
      :update="(body, row) => api.PUT('/api/scenarios/{scenario_id}', { params: of(row), body })"
      :remove="(row) => api.DELETE('/api/scenarios/{scenario_id}', { params: of(row) })"
      :actions-width="180"
    >
      <template #toolbar>
        <el-button @click="recording = true">{{ t("improve.fromChat") }}</el-button>
        <el-button @click="running = {}">{{ t("improve.runAll") }}</el-button>
      </template>
      <template #actions="{ row }">
        <el-button link type="primary" @click="running = row">{{ t("improve.run") }}</el-button>
      </template>
    </RecordList>
    <RunDialog v-if="running" :scenario="running" :workflows="workflows.options.value" @close="running = undefined" />
    <ChatPicker v-if="recording" @recorded="table!.reload()" @close="recording = false" />
    <FormDialog
      v-if="importing"
      :title="t('workflows.import')"
      :form="{
        scope,
        schema: { properties: { file: { type: 'string' } }, required: ['file'] },
        fields: { file: { widget: markRaw(TextFileField) } },
      }"
      :submit="importFile"
      @close="importing = false"
    />
  </PageFrame>
</template>
