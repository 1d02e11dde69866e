<script setup lang="ts">
import { ref } from "vue";

import { api, type Row } from "@/api/client";
import DataList from "@/components/DataList.vue";
import PageFrame from "@/components/PageFrame.vue";
import { label, t, valueLabel } from "@/i18n";

import ChatLink from "./ChatLink.vue";

const [PASS, MARKS, SCORERS] = [120, 20, ["rule", "judge"]];
const shown = ref<Row>();
</script>

<template>
  <PageFrame>
    <DataList
      scope="scores"
      :list="(query) => api.GET('/api/reply-scores', { params: { query } })"
      :columns="[
        { key: 'at', as: 'time', width: 175 },
        { key: 'text', minWidth: 320 },
        { key: 'rule', width: 110 },
        { key: 'judge', width: 120 },
        { key: 'regenerated', width: 110 },
      ]"
      :empty="t('scores.empty')"
    >
      <template v-for="by in SCORERS" :key="by" #[`cell-${by}`]="{ row }">
        <el-tag v-if="row[by]" :type="row[by].total < PASS ? 'danger' : 'success'">{{ row[by].total }}</el-tag>
        <span v-else class="muted">{{ t("scores.unjudged") }}</span>
      </template>
      <template #actions="{ row }">
        <el-button link type="primary" @click="shown = row">{{ t("action.details") }}</el-button>
        <ChatLink :thread-id="row.thread_id" />
      </template>
    </DataList>
    <el-drawer v-if="shown" model-value :title="t('page.scores.title')" size="520" @close="shown = undefined">
      <div class="stack">
        <span class="text">{{ shown.text }}</span>
        <section v-for="by in SCORERS.filter((each) => shown![each])" :key="by" class="card">
          <h2>{{ t(`testChat.${by}`, { total: shown[by].total }) }}</h2>
          <div v-for="(marks, name) in shown[by].dimensions" :key="name" class="row">
            <span class="name">{{ label(String(name), ["score"]) }}</span>
            <el-progress class="grow" :percentage="(100 * marks) / MARKS">{{ marks }}/{{ MARKS }}</el-progress>
          </div>
          <p v-for="finding in shown[by].findings" :key="finding" class="muted text">
            {{ valueLabel(finding, "finding") }}
          </p>
        </section>
      </div>
    </el-drawer>
  </PageFrame>
</template>

<style scoped>
.name {
  width: 170px;
  line-height: 28px;
}
</style>
