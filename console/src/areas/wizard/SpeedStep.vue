<script setup lang="ts">
import { ref } from "vue";

import { useLoaded } from "@/components/feedback";
import { settingsOf } from "@/components/settings";
import { t, valueLabel } from "@/i18n";

import ChoiceCards from "./ChoiceCards.vue";

const [{ load, submit }, mode] = [settingsOf(), ref<string>()];
const choices = ["fast", "balanced", "quality"].map((value) => ({
  value,
  label: valueLabel(value, "latency_mode"),
  about: t(`wizard.mode.${value}`),
}));
useLoaded(async () => {
  const { latency_mode } = await load();
  mode.value ??= latency_mode ?? "balanced";
});

defineExpose({ save: () => submit({ latency_mode: mode.value }).then(() => true) });
</script>

<template>
  <ChoiceCards v-model="mode" :choices />
</template>
