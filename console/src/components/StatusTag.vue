<script setup lang="ts">
import { valueLabel } from "@/i18n";

const { field = "status" } = defineProps<{ value: string; field?: string }>();

const TONES = {
  success: "active approved booked completed delivered done ok paid passed published sent shipped success won",
  warning: "awaiting_payment deposit_paid generating open paused pending queued running staged unknown unpaid waiting",
  danger: "dead error failed overdue refused rejected",
} as const;

function toneOf(value: string) {
  const tones = Object.keys(TONES) as (keyof typeof TONES)[];
  return tones.find((tone) => TONES[tone].split(" ").includes(value)) ?? "info";
}
</script>

<template>
  <el-tag :type="toneOf(value)" disable-transitions>{{ valueLabel(value, field) }}</el-tag>
</template>
