<script setup lang="ts">
import { api, type Row } from "@/api/client";
import { percent } from "@/components/format";
import TryBox from "@/components/TryBox.vue";
import { t } from "@/i18n";

const verdictOf = ({ confident, hits }: Row) => (confident ? "confident" : hits.length ? "unsure" : "nothing");
const TONES = { confident: "success", unsure: "info", nothing: "warning" } as const;
</script>

<template>
  <TryBox
    v-slot="{ answer }"
    :placeholder="t('knowledge.ask')"
    :ask="(query) => api.POST('/api/knowledge/search', { body: { query } })"
  >
    <el-alert :title="t(`knowledge.found.${verdictOf(answer)}`)" :type="TONES[verdictOf(answer)]" :closable="false" />
    <article v-for="hit in answer.hits" :key="hit.id" class="card">
      <div class="row">
        <strong class="grow text">{{ hit.title }}</strong>
        <el-tag type="info">{{ t("knowledge.match", { share: percent(hit.score) }) }}</el-tag>
      </div>
      <p class="text">{{ hit.text }}</p>
      <span class="muted">{{ hit.source }}</span>
    </article>
  </TryBox>
</template>

<style scoped>
article {
  padding: 12px 16px;
}

p {
  margin: 6px 0 0;
}
</style>
