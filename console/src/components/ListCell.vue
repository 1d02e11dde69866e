<script setup lang="ts">
import { computed } from "vue";

import type { Row } from "@/api/client";
import { count, moment, money } from "@/components/format";
import type { Column } from "@/components/lists";
import StatusTag from "@/components/StatusTag.vue";
import ValueView from "@/components/ValueView.vue";
import { valueLabel } from "@/i18n";

const { row, column } = defineProps<{ row: Row; column: Column }>();

const value = computed(() => (column.text ? column.text(row) : row[column.key]));
const kind = computed(() => {
  if (value.value == null || column.text) return "text";
  return column.as ?? (column.key.endsWith("_at") ? "time" : column.key === "status" ? "status" : "text");
});
</script>

<template>
  <StatusTag v-if="kind === 'status'" :value :field="column.key" />
  <template v-else-if="kind === 'time'">{{ moment(value) }}</template>
  <template v-else-if="kind === 'money'">{{ money(value, row.currency) }}</template>
  <template v-else-if="kind === 'count'">{{ count(value) }}</template>
  <template v-else-if="kind === 'value'">{{ valueLabel(value, column.key) }}</template>
  <code v-else-if="kind === 'code'">{{ value }}</code>
  <div v-else class="clamped"><ValueView :value /></div>
</template>

<style scoped>
.clamped {
  display: -webkit-box;
  overflow: hidden;
  -webkit-box-orient: vertical;
  -webkit-line-clamp: 3;
}
</style>
