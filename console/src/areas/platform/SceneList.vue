<script setup lang="ts">
import { computed, ref, useTemplateRef } from "vue";

import { api, got, type Page, type Row } from "@/api/client";
import DataList from "@/components/DataList.vue";
import { confirmed, done } from "@/components/feedback";
import FormDialog from "@/forms/FormDialog.vue";
import { t, valueLabel } from "@/i18n";

import { scope } from "./shared";

const TIERS = ["standard", "lite", "pro"];

const { names } = defineProps<{ names: string[] }>();
const [table, editing] = [useTemplateRef("table"), ref<Row>()];
const of = ({ scene }: Row) => ({ path: { scene } });

async function list() {
  const [scenes, set] = await Promise.all([got<Page>(api.GET("/api/scenes")), got(api.GET("/api/scene-chains"))]);
  return { data: scenes.items.map(({ scene, standard }) => ({ scene, usual: standard[0], chains: set[scene] })) };
}

function chain({ chains, usual }: Row, tier: string): string {
  if (chains || tier !== "standard") return chains?.[tier].join(" → ") ?? "";
  return usual ? t("platform.usualModel", { usual }) : t("platform.rulesOnly");
}

// With a format, the names are rows that can be moved, and not tags.
const fields = computed(() =>
  Object.fromEntries(
    TIERS.flatMap((tier) => [
      [tier, { schema: { items: { type: "string", format: "model" } } }],
      [`${tier}[]`, { options: names.map((name) => ({ value: name, label: name })) }],
    ]),
  ),
);

async function save(body: never) {
  await api.PUT("/api/scenes/{scene}", { params: of(editing.value!), body });
  await table.value!.reload();
}

async function reset(row: Row) {
  if (!(await confirmed(t("platform.resetSceneAsk"), t("action.reset")))) return;
  await api.DELETE("/api/scenes/{scene}", { params: of(row) });
  done();
  await table.value!.reload();
}

defineExpose({ reload: () => table.value!.reload() });
</script>

<template>
  <DataList
    ref="table"
    :scope
    :list
    :columns="[
      { key: 'scene', minWidth: 220 },
      ...TIERS.map((key) => ({ key, minWidth: 130, text: (row: Row) => chain(row, key) })),
    ]"
  >
    <template #toolbar>
      <strong>{{ t("platform.scenes") }}</strong>
      <span class="muted">{{ t("platform.scenesAbout") }}</span>
    </template>
    <template #cell-scene="{ row }">
      {{ valueLabel(row.scene, "scene") }}
      <div class="muted">{{ valueLabel(row.scene, "sceneAbout") }}</div>
    </template>
    <template #actions="{ row }">
      <el-button link type="primary" :disabled="!names.length" @click="editing = row">{{ t("action.edit") }}</el-button>
      <el-button v-if="row.chains" link type="danger" @click="reset(row)">{{ t("action.reset") }}</el-button>
    </template>
  </DataList>
  <FormDialog
    v-if="editing"
    :title="valueLabel(editing.scene, 'scene')"
    :form="{ schema: 'SceneChains', scope, fields }"
    :initial="editing.chains ?? { standard: names.slice(0, 1) }"
    :submit="save"
    @close="editing = undefined"
  />
</template>
