<script setup lang="ts">
import { computed, markRaw, ref } from "vue";

import { api, type Row } from "@/api/client";
import { requireUnused } from "@/components/names";
import RecordList from "@/components/RecordList.vue";
import type { FormProps } from "@/forms/schema";
import { t } from "@/i18n";
import { isAdmin } from "@/session";

import ApiTrial from "./ApiTrial.vue";
import { named, specsOf, useNamed } from "./integrations";
import ParametersField from "./ParametersField.vue";

const [schema, trying] = [useNamed("Api"), ref<Row>()];
const form = computed((): FormProps => ({
  schema: schema.value ?? "Api",
  advanced: ["sample"],
  fields: {
    parameters: { widget: markRaw(ParametersField) },
    priority: { shown: () => false },
    acts: { shown: (spec) => spec.writes },
    body: { shown: (endpoint) => (endpoint.method ?? "GET") !== "GET" },
    ...Object.fromEntries(["url", "success", "extract"].map((name) => [name, { rows: 0 }])),
  },
}));

const list = (query: Row) => specsOf("/api/apis", query);
const update = ({ name, ...spec }: Row) => api.PUT("/api/apis/{name}", { ...named({ name }), body: spec as never });
const editing = {
  create: (body: Row) => requireUnused(list, body).then(() => update(body)),
  update,
  remove: (row: Row) => api.DELETE("/api/apis/{name}", named(row)),
};
</script>

<template>
  <RecordList
    :noun="t('integrations.api')"
    scope="api"
    :list
    :columns="[
      { key: 'name', as: 'code' },
      { key: 'description', minWidth: 200 },
      {
        key: 'url',
        text: (row) => row.endpoints.map((each: Row) => `${each.method} ${each.url}`).join('\n'),
        minWidth: 260,
      },
      { key: 'writes', width: 140 },
    ]"
    :empty="t('integrations.noApis')"
    :form
    :initial="{ writes: false, endpoints: [{}] }"
    :edit-form="{ locked: ['name'] }"
    :actions-width="160"
    v-bind="isAdmin() && schema ? editing : {}"
  >
    <template #actions="{ row }">
      <el-button link type="primary" @click="trying = row">{{ t("action.test") }}</el-button>
    </template>
  </RecordList>
  <ApiTrial v-if="trying" :spec="trying" @close="trying = undefined" />
</template>
