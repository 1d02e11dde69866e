<script setup lang="ts">
import { useTemplateRef } from "vue";

import { done } from "@/components/feedback";
import { t } from "@/i18n";

const { text } = defineProps<{ text: string }>();
const shown = useTemplateRef("shown");

async function copy() {
  // A page served over plain HTTP has no clipboard API.
  getSelection()?.selectAllChildren(shown.value!);
  await (navigator.clipboard?.writeText(text) ?? document.execCommand("copy"));
  done(t("common.copied"));
}
</script>

<template>
  <div class="copy">
    <code ref="shown" class="grow text">{{ text }}</code>
    <el-button link type="primary" @click="copy">{{ t("action.copy") }}</el-button>
  </div>
</template>

<style scoped>
.copy {
  display: flex;
  align-items: center;
  gap: 12px;
  padding: 8px 12px;
  border-radius: 6px;
  background: var(--ground);
}
</style>
