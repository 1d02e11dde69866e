<script setup lang="ts">
import { markRaw } from "vue";

import { api, ApiError, download, everything, got, type Row } from "@/api/client";
import PageFrame from "@/components/PageFrame.vue";
import RecordList from "@/components/RecordList.vue";
import TextFileField from "@/forms/TextFileField.vue";
import { t } from "@/i18n";

import { scope } from "./shared";

const TEXT = { type: "string" };
const schema = { properties: { slug: TEXT, industry: TEXT, file: TEXT }, required: ["slug"] };

const list = (query: Row) => api.GET("/api/workflow-templates", { params: { query } });
const of = ({ slug }: Row) => ({ path: { slug } });

async function update({ slug, industry, file }: Row) {
  const kept = async () => (await got(api.GET("/api/workflow-templates/{slug}", { params: of({ slug }) }))).document;
  await api.PUT("/api/workflow-templates/{slug}", {
    params: { path: { slug }, query: { industry } },
    body: file ?? JSON.stringify(await kept()),
    bodySerializer: (text) => text,
    headers: { "Content-Type": "application/yaml" },
  });
}

async function create(template: Row) {
  const missing = ["slug", "file"].find((name) => !template[name]);
  if (missing) throw new ApiError(422, `${missing}: Field required`);
  if ((await everything(list)).some((each) => each.slug === template.slug))
    throw new ApiError(409, `slug: ${t("form.keyTaken")}`);
  await update(template);
}
</script>

<template>
  <PageFrame>
    <RecordList
      :scope
      :noun="t('platform.template')"
      :list
      :filters="[{ key: 'industry' }]"
      :columns="[
        { key: 'name', minWidth: 150 },
        { key: 'slug', as: 'code' },
        { key: 'industry', as: 'value' },
        { key: 'description', minWidth: 240 },
        { key: 'updated_at' },
      ]"
      :empty="t('platform.noTemplates')"
      :form="{ schema, fields: { file: { widget: markRaw(TextFileField) } } }"
      :edit-form="{ locked: ['slug'] }"
      :create
      :update
      :remove="(row) => api.DELETE('/api/workflow-templates/{slug}', { params: of(row) })"
      :actions-width="180"
    >
      <template #actions="{ row }">
        <el-button
          link
          type="primary"
          @click="download(`/api/workflow-templates/${row.slug}/export`, `${row.slug}.yaml`)"
        >
          {{ t("action.export") }}
        </el-button>
      </template>
    </RecordList>
  </PageFrame>
</template>
