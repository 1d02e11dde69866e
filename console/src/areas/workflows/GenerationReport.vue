<script setup lang="ts">
import type { Row } from "@/api/client";
import { inOwnLanguage } from "@/api/wording";
import ChangeList from "@/components/ChangeList.vue";
import { t } from "@/i18n";

defineProps<{ job: Row }>();
defineEmits<{ act: ["retry" | "accept" | "discard"] }>();
</script>

<template>
  <div class="stack">
    <template v-if="job.status === 'generating'">
      <el-progress :percentage="60" :show-text="false" indeterminate />
      <span class="muted">{{ t("workflows.generating") }}</span>
    </template>
    <el-alert v-if="job.error" :title="inOwnLanguage(job.error)" type="error" :closable="false" />
    <el-alert v-for="note in job.notes" :key="note" :title="note" type="info" :closable="false" />
    <ChangeList v-if="job.status === 'done' && !job.decision" :changes="job.changes" />
    <div class="row">
      <el-button v-if="job.status === 'failed'" type="primary" @click="$emit('act', 'retry')">{{
        t("action.retry")
      }}</el-button>
      <el-button v-if="job.status === 'done' && !job.decision" type="primary" @click="$emit('act', 'accept')">{{
        t("workflows.accept")
      }}</el-button>
      <el-button v-if="job.status !== 'failed' && !job.decision" @click="$emit('act', 'discard')">{{
        t("canvas.discard")
      }}</el-button>
      <slot />
    </div>
  </div>
</template>
