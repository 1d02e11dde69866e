<script setup lang="ts">
import { computed, reactive, ref, useTemplateRef } from "vue";

import { api, ApiError, everything, got, type Row } from "@/api/client";
import { useLoaded } from "@/components/feedback";
import PageFrame from "@/components/PageFrame.vue";
import RecordList from "@/components/RecordList.vue";
import { rooted, type FormProps } from "@/forms/schema";
import { t } from "@/i18n";

import CheckResult from "./CheckResult.vue";
import SceneList from "./SceneList.vue";
import { MODEL_FORM, scope } from "./shared";

const [names, check, testing] = [ref<string[]>([]), ref<Row>(), reactive(new Set<string>())];
const scenes = useTemplateRef("scenes");
const of = ({ name }: Row) => ({ path: { name } });

const { data: spec } = useLoaded(() => rooted("ModelSpec"));
const form = computed((): FormProps => {
  const { properties, required = [] } = spec.value ?? {};
  const named = { properties: { name: { type: "string" }, ...properties }, required: ["name", ...required] };
  return { ...MODEL_FORM, schema: { ...spec.value, ...named }, only: ["name", ...MODEL_FORM.only!] };
});

async function list() {
  const found = await everything((query) => api.GET("/api/models", { params: { query } }));
  names.value = found.map((each) => each.name);
  return { data: found.map(({ name, spec }) => ({ name, ...spec })) };
}

async function update({ name, ...body }: Row) {
  await api.PUT("/api/models/{name}", { params: of({ name }), body: body as never });
  await scenes.value!.reload();
}

function create(model: Row) {
  if (!/^(?!\.+$)[\w.:-]{1,100}$/.test(model.name ?? "")) throw new ApiError(422, `name: ${t("platform.badName")}`);
  if (names.value.includes(model.name)) throw new ApiError(409, `name: ${t("form.keyTaken")}`);
  return update(model);
}

async function test(row: Row) {
  testing.add(row.name);
  const asked = api.POST("/api/models/{name}/test", { params: of(row) });
  check.value = await got(asked).finally(() => testing.delete(row.name));
}
</script>

<template>
  <PageFrame>
    <CheckResult v-if="check" :check />
    <RecordList
      v-if="spec"
      :scope
      :noun="t('platform.model')"
      :list
      :columns="[
        { key: 'name' },
        { key: 'provider', as: 'value' },
        { key: 'model', as: 'code', minWidth: 150 },
        { key: 'base_url', minWidth: 200 },
        { key: 'input_price' },
        { key: 'output_price' },
      ]"
      :empty="t('platform.noModels')"
      :form
      :edit-form="{ locked: ['name'], fields: { api_key: { placeholder: t('platform.keyKept') } } }"
      :create
      :update
      :remove="(row) => api.DELETE('/api/models/{name}', { params: of(row) })"
      :actions-width="170"
    >
      <template #actions="{ row }">
        <el-button link type="primary" :loading="testing.has(row.name)" @click="test(row)">
          {{ t("action.test") }}
        </el-button>
      </template>
    </RecordList>
    <SceneList ref="scenes" :names />
  </PageFrame>
</template>
