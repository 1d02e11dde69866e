<script setup lang="ts">
import { ref, useTemplateRef } from "vue";

import { api, download, type Row } from "@/api/client";
import DataList from "@/components/DataList.vue";
import PageFrame from "@/components/PageFrame.vue";
import FormDialog from "@/forms/FormDialog.vue";
import { t } from "@/i18n";
import { isAdmin } from "@/session";

import { addEntry, ENTRY_FORM } from "./entries";

const [table, answering] = [useTemplateRef("table"), ref<Row>()];
</script>

<template>
  <PageFrame>
    <template #actions>
      <el-button @click="download('/api/faq-questions?format=csv', 'faq.csv')">{{ t("knowledge.sheet") }}</el-button>
    </template>
    <DataList
      ref="table"
      scope="entry"
      :list="(query) => api.GET('/api/faq-questions', { params: { query } })"
      :columns="[
        { key: 'question', minWidth: 220 },
        { key: 'similar', minWidth: 320 },
        { key: 'status', width: 130 },
      ]"
      :empty="t('knowledge.noQuestions')"
      :actions-width="100"
    >
      <template #cell-status="{ row }">
        <el-tag :type="row.answered ? 'success' : 'warning'">
          {{ t(row.answered ? "knowledge.answered" : "knowledge.unanswered") }}
        </el-tag>
      </template>
      <template #actions="{ row }">
        <RouterLink v-if="row.answered" :to="{ name: 'entries', query: { q: row.question } }">
          {{ t("action.details") }}
        </RouterLink>
        <el-button v-else link type="primary" @click="answering = row">{{ t("knowledge.answer") }}</el-button>
      </template>
      <template #empty>
        <RouterLink v-if="isAdmin()" :to="{ name: 'wizard' }">{{ t("page.wizard.title") }}</RouterLink>
      </template>
    </DataList>
    <FormDialog
      v-if="answering"
      :title="t('knowledge.answer')"
      :form="{ ...ENTRY_FORM, locked: ['title'] }"
      :initial="{ title: answering.question, similar: answering.similar }"
      :submit="(entry) => addEntry(entry).then(table!.reload)"
      @close="answering = undefined"
    />
  </PageFrame>
</template>
