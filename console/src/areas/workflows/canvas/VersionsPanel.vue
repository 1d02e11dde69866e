<script setup lang="ts">
import { ref } from "vue";

import { api, download, got, type Row } from "@/api/client";
import ChangeList from "@/components/ChangeList.vue";
import { confirmed, done, useLoaded } from "@/components/feedback";
import { moment } from "@/components/format";
import { t } from "@/i18n";

const { slug, current, hasDraft } = defineProps<{ slug: string; current: number; hasDraft: boolean }>();
const emit = defineEmits<{ restored: []; discard: [] }>();

const path = { assistant_id: slug };
const compared = ref<{ title: string; changes: Row[] }>();

const { data, error, reload } = useLoaded(async () => {
  if (!current) return { versions: [], move: undefined };
  const [page, move] = await Promise.all([
    got(api.GET("/api/workflows/{assistant_id}/versions", { params: { path } })),
    got(api.GET("/api/workflows/{assistant_id}/move", { params: { path } })),
  ]);
  return { versions: page.items as Row[], move };
});

async function compare(before: number, after: number | "draft") {
  const { changes } = await got(
    api.GET("/api/workflows/{assistant_id}/diff", { params: { path, query: { before, after } } }),
  );
  const name = (edition: number | "draft") => (edition === "draft" ? t("canvas.draft") : `v${edition}`);
  compared.value = { title: `${name(before)} → ${name(after)}`, changes };
}

async function restore(version: number) {
  if (!(await confirmed(t("canvas.restoreAsk", { version }), t("canvas.restore")))) return;
  await api.POST("/api/workflows/{assistant_id}/versions/{version}/restore", {
    params: { path: { ...path, version } },
  });
  emit("restored");
}

async function move() {
  done(
    t("canvas.moved", {
      count: (await got(api.POST("/api/workflows/{assistant_id}/move", { params: { path } }))).moved,
    }),
  );
  await reload();
}
</script>

<template>
  <div class="stack">
    <el-alert v-if="error" :title="error" type="error" :closable="false" />
    <el-alert v-if="data?.move?.movable || data?.move?.blocked.length" type="info" :closable="false">
      <p>{{ t("canvas.movable", { count: data.move.movable }) }}</p>
      <p v-for="each in data.move.blocked" :key="each.reason">{{ t("canvas.blocked", each) }}</p>
      <el-button v-if="data.move.movable" size="small" @click="move">{{ t("canvas.move") }}</el-button>
    </el-alert>
    <div v-if="hasDraft" class="row" role="listitem">
      <strong class="grow">{{ t("canvas.draft") }}</strong>
      <el-button v-if="current" link type="primary" @click="compare(current, 'draft')">{{
        t("canvas.changes")
      }}</el-button>
      <el-button link type="danger" @click="emit('discard')">{{ t("canvas.discard") }}</el-button>
    </div>
    <div v-for="{ version, created_at } in data?.versions" :key="version" class="row" role="listitem">
      <div class="grow">
        <strong>v{{ version }}</strong>
        <el-tag v-if="version === current" type="success" size="small">{{ t("canvas.live") }}</el-tag>
        <div class="muted">{{ moment(created_at) }}</div>
      </div>
      <el-button v-if="version > 1" link type="primary" @click="compare(version - 1, version)">{{
        t("canvas.changes")
      }}</el-button>
      <el-button v-if="version < current" link type="primary" @click="restore(version)">{{
        t("canvas.restore")
      }}</el-button>
      <el-button
        link
        type="primary"
        @click="download(`/api/workflows/${slug}/export?version=${version}`, `${slug}.yaml`)"
      >
        {{ t("action.export") }}
      </el-button>
    </div>
    <el-dialog
      v-if="compared"
      model-value
      :title="compared.title"
      width="720"
      top="6vh"
      append-to-body
      @close="compared = undefined"
    >
      <ChangeList :changes="compared.changes" />
    </el-dialog>
  </div>
</template>

<style scoped>
p {
  margin: 0 0 6px;
}
</style>
