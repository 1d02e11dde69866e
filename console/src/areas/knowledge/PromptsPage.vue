<script setup lang="ts">
import { ref, useTemplateRef } from "vue";

import { api, got, type Row } from "@/api/client";
import DataList from "@/components/DataList.vue";
import type { Option } from "@/components/lists";
import PageFrame from "@/components/PageFrame.vue";
import { language, t, valueLabel } from "@/i18n";
import { isPlatform } from "@/session";

import IndustryPicker from "./IndustryPicker.vue";
import PromptEditor from "./PromptEditor.vue";

const [table, editing, categories] = [useTemplateRef("table"), ref<Row>(), ref<Option[]>([])];
const industry = ref(isPlatform() ? "general" : undefined);

async function list(query: Row) {
  const data = await got(api.GET("/api/prompts", { params: { query: { ...query, industry: industry.value } } }));
  categories.value = data.categories.map((value: string) => ({ value, label: valueLabel(value, "promptCategory") }));
  return { data };
}

const nameOf = (row: Row): string => (language.value === "zh" && row.name_zh) || row.name;
const states = [true, false].map((value) => ({ value, label: t(value ? "prompts.edited" : "prompts.unedited") }));
</script>

<template>
  <PageFrame>
    <template #actions><IndustryPicker v-if="isPlatform()" v-model="industry" /></template>
    <DataList
      ref="table"
      :key="industry"
      scope="prompt"
      :list
      :columns="[
        { key: 'key', as: 'code', minWidth: 200 },
        { key: 'name', minWidth: 300 },
        { key: 'category', text: (row) => valueLabel(row.category, 'promptCategory') },
      ]"
      :filters="[{ key: 'search' }, { key: 'category', options: categories }, { key: 'edited', options: states }]"
      :actions-width="90"
    >
      <template #cell-name="{ row }">
        {{ nameOf(row) }} <el-tag v-if="row.edited.length" size="small">{{ t("prompts.edited") }}</el-tag>
      </template>
      <template #actions="{ row }">
        <el-button link type="primary" @click="editing = row">{{ t("action.edit") }}</el-button>
      </template>
    </DataList>
    <PromptEditor
      v-if="editing"
      :title="nameOf(editing)"
      :prompt-key="editing.key"
      :industry
      @changed="table?.reload()"
      @close="editing = undefined"
    />
  </PageFrame>
</template>
