<!-- An import's report, followed until the job has finished. -->
<script setup lang="ts">
import { computed, ref, watch } from "vue";

import { api, got, type Page, type Row } from "@/api/client";
import { inOwnLanguage } from "@/api/wording";
import { report, useAction } from "@/components/feedback";
import StatusTag from "@/components/StatusTag.vue";
import { t } from "@/i18n";

import ImportCounts from "./ImportCounts.vue";
import SkippedRows from "./SkippedRows.vue";

const job = defineModel<Row>({ required: true });
const emit = defineEmits<{ finished: [Row] }>();

const path = { import_id: job.value.id };
const isRunning = computed(() => !job.value.finished_at);

watch(
  job,
  (now, _before, cleanUp) => {
    if (!isRunning.value) return emit("finished", now);
    const ask = () => got(api.GET("/api/imports/{import_id}", { params: { path } }));
    const timer = setTimeout(async () => (job.value = (await ask().catch(report)) ?? { ...now }), 1000);
    cleanUp(() => clearTimeout(timer));
  },
  { immediate: true },
);

/** The report has only the first of them. */
const more = ref<Page>();
const skipped = computed((): Row[] => more.value?.items ?? job.value.skipped_rows);
const hasMore = computed(() => (more.value ? more.value.next : job.value.skipped > skipped.value.length));
const { busy, run: showMore } = useAction(async () => {
  const query: Row = { limit: 500, cursor: more.value?.next };
  const page = await got<Page>(api.GET("/api/imports/{import_id}/skipped", { params: { path, query } }));
  more.value = { ...page, items: [...(more.value?.items ?? []), ...page.items] };
});
</script>

<template>
  <div class="stack">
    <div class="row">
      <StatusTag :value="job.status" />
      <strong class="grow text">{{ job.name }}</strong>
    </div>
    <template v-if="isRunning">
      <el-progress :percentage="Math.floor((100 * job.done) / (job.total || 1))" />
      <span class="muted">{{ t("importing.running") }}</span>
    </template>
    <el-alert v-if="job.error" :title="inOwnLanguage(job.error)" type="error" :closable="false" />
    <ImportCounts :counts="job" />
    <el-alert v-if="job.outdated?.length" :title="t('importing.outdated')" type="warning" :closable="false">
      <div v-for="(entry, place) in job.outdated" :key="place">{{ entry.title }}</div>
    </el-alert>
    <SkippedRows :rows="skipped" />
    <el-button v-if="hasMore" :loading="busy" @click="showMore()">{{ t("importing.more") }}</el-button>
  </div>
</template>
