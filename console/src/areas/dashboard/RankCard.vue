<!-- Named amounts as bars. One with `pick` opens what is behind it. -->
<script setup lang="ts">
import { computed } from "vue";

import { count } from "@/components/format";
import { t } from "@/i18n";

export type Bar = { name: string; value: number; shown?: string; pick?: () => void };

const { bars } = defineProps<{ title: string; bars: Bar[] }>();
const most = computed(() => Math.max(0, ...bars.map((bar) => bar.value)));
</script>

<template>
  <section class="card" :aria-label="title">
    <h2>{{ title }}</h2>
    <div v-if="bars.some((bar) => bar.value || bar.shown)" class="bars">
      <component
        :is="bar.pick ? 'button' : 'div'"
        v-for="(bar, place) in bars"
        :key="place"
        class="bar"
        @click="bar.pick?.()"
      >
        <span class="text">{{ bar.name }}</span>
        <strong>{{ bar.shown ?? count(bar.value) }}</strong>
        <i :style="{ backgroundSize: `${most && (100 * bar.value) / most}%` }" />
      </component>
    </div>
    <p v-else class="muted">{{ t("dashboard.nothing") }}</p>
  </section>
</template>

<style scoped>
.bars {
  max-height: 300px;
  margin: -6px -8px;
  overflow-y: auto;
}

.bar {
  display: grid;
  grid-template-columns: 1fr auto;
  gap: 4px 12px;
  width: 100%;
  padding: 6px 8px;
  border: 0;
  border-radius: 6px;
  background: none;
  color: inherit;
  font: inherit;
  text-align: left;
}

button.bar:hover {
  background: var(--ground);
  cursor: pointer;
}

i {
  grid-column: 1 / -1;
  height: 6px;
  border-radius: 3px;
  background: linear-gradient(var(--el-color-primary-light-3) 0 0) no-repeat #eef0f3;
}
</style>
