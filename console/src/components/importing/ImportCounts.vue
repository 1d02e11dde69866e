<script setup lang="ts">
import type { Row } from "@/api/client";
import { count } from "@/components/format";
import { label } from "@/i18n";

const { counts } = defineProps<{ counts: Row }>();

const [ALWAYS, IF_ANY] = [
  ["added", "changed", "unchanged", "skipped"],
  ["removed", "undone", "kept"],
];
</script>

<template>
  <dl class="row">
    <div v-for="name in [...ALWAYS, ...IF_ANY.filter((each) => counts[each])]" :key="name" :data-count="name">
      <dt class="muted">{{ label(name, ["import"]) }}</dt>
      <dd :class="{ warning: name === 'skipped' && counts.skipped }">{{ count(counts[name]) }}</dd>
    </div>
  </dl>
</template>

<style scoped>
dl,
dd {
  margin: 0;
}

div {
  flex: 1;
  min-width: 90px;
  padding: 10px 14px;
  border-radius: 8px;
  background: var(--ground);
}

dd {
  font-size: 20px;
  font-weight: 600;
}

.warning {
  color: var(--el-color-warning);
}
</style>
