<script setup lang="ts">
import { ref, useTemplateRef } from "vue";

import { api, type Row } from "@/api/client";
import ImportDialog from "@/components/ImportDialog.vue";
import { requireUnused } from "@/components/names";
import PageFrame from "@/components/PageFrame.vue";
import RecordList from "@/components/RecordList.vue";
import TryBox from "@/components/TryBox.vue";
import { t, valueLabel } from "@/i18n";
import { can, isPlatform } from "@/session";

import IndustryPicker from "./IndustryPicker.vue";

const TONES = ["success", "info", "warning", "error"] as const;
const [words, importing, industry] = [useTemplateRef("words"), ref(false), ref<string>()];

const within = (query: Row = {}) => ({ ...query, industry: industry.value || undefined });
const fields = { replacement: { placeholder: "***", shown: (word: Row) => word.severity === 2 } };

const listRules = (query: Row) => api.GET("/api/compliance/rules", { params: { query: within(query) } });
const saveRule = (body: never) => api.POST("/api/compliance/rules", { params: { query: within() }, body });
const saveWord = (body: never) => api.POST("/api/sensitive-words", { params: { query: within() }, body });
</script>

<template>
  <PageFrame>
    <template #actions><IndustryPicker v-if="isPlatform()" v-model="industry" everyone /></template>
    <section v-if="!isPlatform()" class="card">
      <TryBox
        v-slot="{ answer }"
        :placeholder="t('compliance.try')"
        :ask="(text) => api.POST('/api/compliance/check', { body: { text } })"
      >
        <el-alert :title="t(`compliance.verdict.${answer.severity}`)" :type="TONES[answer.severity]" :closable="false">
          <span v-if="answer.severity === 2" class="text">{{ answer.text }}</span>
        </el-alert>
        <div v-for="(hit, place) in answer.hits" :key="place" class="row">
          <el-tag type="danger">{{ hit.found }}</el-tag>
          <span class="muted">
            {{
              [valueLabel(hit.severity, "severity"), valueLabel(hit.list, "list"), hit.rule].filter(Boolean).join(" · ")
            }}
          </span>
        </div>
      </TryBox>
    </section>
    <strong>{{ t("compliance.rules") }}</strong>
    <RecordList
      :key="`rules:${industry}`"
      :noun="t('compliance.rule')"
      scope="compliance"
      :list="listRules"
      :columns="[
        { key: 'name', minWidth: 140 },
        { key: 'guidance', minWidth: 400 },
        { key: 'words', text: (row) => String(row.words.length), width: 90 },
        { key: 'allow_denials', width: 150 },
      ]"
      :empty="t('compliance.noRules')"
      :form="{ schema: 'ComplianceRule', only: ['name', 'allow_denials', 'guidance', 'words'], fields }"
      :edit-form="{ locked: ['name'] }"
      :create="(body) => requireUnused(listRules, body).then(() => saveRule(body))"
      :update="saveRule"
      :remove="
        (row) =>
          api.DELETE('/api/compliance/rules/{rule_id}', { params: { path: { rule_id: row.id }, query: within() } })
      "
    />
    <strong>{{ t("compliance.words") }}</strong>
    <RecordList
      ref="words"
      :key="`words:${industry}`"
      :noun="t('compliance.word')"
      scope="compliance"
      :list="(query) => api.GET('/api/sensitive-words', { params: { query: within(query) } })"
      :columns="[
        { key: 'word', minWidth: 200 },
        { key: 'severity', as: 'value', minWidth: 160 },
        { key: 'replacement' },
        { key: 'is_regex', width: 150 },
      ]"
      :filters="[{ key: 'q' }]"
      :empty="t('compliance.noWords')"
      :form="{ schema: 'SensitiveWord', fields }"
      :edit-form="{ locked: ['word'] }"
      :create="saveWord"
      :update="saveWord"
      :remove="
        (row) =>
          api.DELETE('/api/sensitive-words/{word_id}', { params: { path: { word_id: row.id }, query: within() } })
      "
    >
      <template #toolbar>
        <el-button v-if="can('manage', 'imports')" @click="importing = true">{{ t("knowledge.importFile") }}</el-button>
      </template>
    </RecordList>
    <ImportDialog v-if="importing" kind="sensitive-words" @imported="words?.reload()" @close="importing = false" />
  </PageFrame>
</template>
