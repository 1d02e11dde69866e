<script setup lang="ts">
import type { Row } from "@/api/client";
import { label, t, valueLabel } from "@/i18n";

import { MEASURES, rate, scope } from "../shared";

defineProps<{ experiment: Row }>();

const points = (lead: number) =>
  (100 * lead).toLocaleString("en", { signDisplay: "exceptZero", maximumFractionDigits: 1 });
</script>

<template>
  <template v-if="experiment.results">
    <el-table :data="MEASURES.map((measure) => ({ measure }))">
      <el-table-column v-slot="{ row }" :label="label('measure', [scope])">
        <strong v-if="row.measure === experiment.measure">{{ valueLabel(row.measure, "measure") }}</strong>
        <template v-else>{{ valueLabel(row.measure, "measure") }}</template>
      </el-table-column>
      <el-table-column v-for="arm in ['control', 'variant']" :key="arm" v-slot="{ row }" :label="label(arm, [scope])">
        {{ rate(experiment.results[arm][row.measure]) }}
      </el-table-column>
    </el-table>
    <div>
      {{
        t("improve.lead", {
          lead: points(experiment.results.lead),
          low: points(experiment.results.lead_between[0]),
          high: points(experiment.results.lead_between[1]),
        })
      }}
    </div>
  </template>
  <div v-else class="muted">{{ t("improve.notCounted") }}</div>
</template>
