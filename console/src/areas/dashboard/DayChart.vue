<!-- Stacked bars by day. It alone imports ECharts, so that the figures show before that has loaded. -->
<script setup lang="ts">
import { BarChart } from "echarts/charts";
import { GridComponent, LegendComponent, TooltipComponent } from "echarts/components";
import { use } from "echarts/core";
import { SVGRenderer } from "echarts/renderers";
import { computed } from "vue";
import VChart from "vue-echarts";

import type { Row } from "@/api/client";

use([BarChart, GridComponent, LegendComponent, TooltipComponent, SVGRenderer]);

const { days, series } = defineProps<{ days: Row[]; series: { key: string; name: string; color: string }[] }>();
const emit = defineEmits<{ pick: [day: string, key: string] }>();

const option = computed(() => ({
  animation: false,
  grid: { left: 0, right: 8, top: 12, bottom: 56 },
  legend: { bottom: 0, itemWidth: 10, itemHeight: 10, icon: "circle" },
  tooltip: { trigger: "axis", renderMode: "richText", confine: true },
  xAxis: {
    type: "category",
    data: days.map(({ day }) => day),
    axisLabel: { formatter: (day: string) => day.slice(5) },
    axisLine: { lineStyle: { color: "#9aa1ad" } },
  },
  yAxis: { type: "value", minInterval: 1, splitLine: { lineStyle: { color: "#eef0f3" } } },
  series: series.map(({ key, name, color }) => ({
    type: "bar",
    stack: "all",
    barMaxWidth: 28,
    name,
    color,
    data: days.map((day) => Number(day[key])),
  })),
}));
</script>

<template>
  <VChart
    style="height: 260px"
    :option
    autoresize
    @click="emit('pick', days[$event.dataIndex].day, series[$event.seriesIndex!].key)"
  />
</template>
