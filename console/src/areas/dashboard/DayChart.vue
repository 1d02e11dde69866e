<!-- Stacked bars by day. A chart library would be a third of the first screen's weight. -->
<script setup lang="ts">
import { computed } from "vue";

import type { Row } from "@/api/client";
import { count } from "@/components/format";

const [STEPS, DATES] = [4, 7];

const { days, series } = defineProps<{ days: Row[]; series: { key: string; name: string; color: string }[] }>();
defineEmits<{ pick: [day: string, key: string] }>();

/** A round whole number, so that `STEPS` of them reach the tallest bar. */
const step = computed(() => {
  const totals = days.map((day) => series.reduce((sum, { key }) => sum + Number(day[key]), 0));
  const least = Math.max(STEPS, ...totals) / STEPS;
  const power = 10 ** Math.floor(Math.log10(least));
  return Math.ceil(least / power) * power;
});
const isDated = (place: number) => (days.length - 1 - place) % Math.ceil(days.length / DATES) === 0;
</script>

<template>
  <div class="chart muted">
    <div class="scale">
      <span v-for="line in STEPS + 1" :key="line">{{ count((line - 1) * step) }}</span>
    </div>
    <div class="days grow" :style="{ backgroundSize: `100% ${100 / STEPS}%` }">
      <div v-for="(day, place) in days" :key="day.day" class="day">
        <button
          v-for="{ key, name, color } in series.filter((each) => Number(day[each.key]) > 0)"
          :key
          :title="`${day.day} ${name}: ${count(Number(day[key]))}`"
          :style="{ background: color, height: `${(100 * day[key]) / (STEPS * step)}%` }"
          @click="$emit('pick', day.day, key)"
        />
        <time v-if="isDated(place)">{{ day.day.slice(5) }}</time>
      </div>
    </div>
  </div>
  <div class="row legend muted">
    <span v-for="{ key, name, color } in series" :key><i :style="{ background: color }" /> {{ name }}</span>
  </div>
</template>

<style scoped>
.chart {
  display: flex;
  gap: 8px;
  height: 200px;
  margin: 24px 8px 36px 0;
  font-size: 12px;
}

.scale {
  display: flex;
  flex-direction: column-reverse;
  justify-content: space-between;
  line-height: 0;
  text-align: right;
}

.days {
  display: flex;
  border-bottom: 1px solid #9aa1ad;
  background-image: linear-gradient(#eef0f3 1px, transparent 0);
}

.day {
  position: relative;
  display: flex;
  flex: 1;
  flex-direction: column-reverse;
  align-items: center;
  min-width: 0;
}

button {
  width: min(70%, 28px);
  min-height: 2px;
  padding: 0;
  border: 0;
  cursor: pointer;
}

button:hover {
  opacity: 0.75;
}

time {
  position: absolute;
  top: calc(100% + 6px);
  white-space: nowrap;
}

.legend {
  justify-content: center;
  gap: 4px 16px;
}

i {
  display: inline-block;
  width: 10px;
  height: 10px;
  border-radius: 50%;
}
</style>
