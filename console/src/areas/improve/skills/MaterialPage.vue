<script setup lang="ts">
import { ref, useTemplateRef } from "vue";

import { api, type Row } from "@/api/client";
import DataList from "@/components/DataList.vue";
import ImportDialog from "@/components/ImportDialog.vue";
import PageFrame from "@/components/PageFrame.vue";
import RecordList from "@/components/RecordList.vue";
import { t, valueLabel } from "@/i18n";

import { rate } from "../shared";

const scope = "material";
const [table, importing, opened] = [useTemplateRef("table"), ref(false), ref<Row>()];

const groupOf = (row: Row) => t(`skills.aspect.${row.aspect}`, { value: valueLabel(row.value, row.aspect) });
const talk = ({ lines }: Row) =>
  lines.map((line: Row) => `${valueLabel(line.from, "speaker")}: ${line.text}`).join("\n");
</script>

<template>
  <PageFrame>
    <RecordList
      ref="table"
      :scope
      noun=""
      :form="{ schema: {} }"
      :list="(query) => api.GET('/api/learning/transcripts', { params: { query } })"
      :columns="[{ key: 'source' }, { key: 'lines', text: talk, minWidth: 360 }, { key: 'is_read' }]"
      :empty="t('skills.noTranscripts')"
      :remove="(row) => api.DELETE('/api/learning/transcripts/{key}', { params: { path: { key: row.key } } })"
    >
      <template #toolbar>
        <strong class="grow">{{ t("skills.transcripts") }}</strong>
        <el-button type="primary" @click="importing = true">{{ t("importing.title.transcripts") }}</el-button>
      </template>
      <template #actions="{ row }">
        <el-button link type="primary" @click="opened = row">{{ t("action.details") }}</el-button>
      </template>
    </RecordList>
    <DataList
      :scope
      :list="(query) => api.GET('/api/learning/replay', { params: { query } })"
      :filters="[{ key: 'archived', options: [{ value: true, label: t('skills.archive') }] }]"
      :columns="[
        { key: 'question', minWidth: 200 },
        { key: 'reply', minWidth: 320 },
        { key: 'score', text: (row) => `${row.score}/160` },
        { key: 'at', as: 'time', width: 175 },
      ]"
      :empty="t('skills.noReplay')"
    />
    <DataList
      :scope
      :list="(query) => api.GET('/api/learning/strategies', { params: { query } })"
      :columns="[
        { key: 'pattern', text: groupOf, minWidth: 240 },
        { key: 'measure', as: 'value' },
        { key: 'group', text: (row) => rate(row.group) },
        { key: 'rest', text: (row) => rate(row.rest) },
      ]"
      :empty="t('skills.noPatterns')"
    />
    <ImportDialog v-if="importing" kind="transcripts" @imported="table!.reload()" @close="importing = false" />
    <el-drawer v-if="opened" model-value :title="opened.source" size="560" @close="opened = undefined">
      <div class="text">{{ talk(opened) }}</div>
    </el-drawer>
  </PageFrame>
</template>
