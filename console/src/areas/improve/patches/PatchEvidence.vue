<script setup lang="ts">
import { computed } from "vue";

import type { Row } from "@/api/client";
import ValueView from "@/components/ValueView.vue";
import { t, valueLabel } from "@/i18n";

import { MEASURES, rate, scope } from "../shared";
import ArmTable from "./ArmTable.vue";

const { evidence } = defineProps<{ evidence: Row }>();

// These are shown in their own way, or mean nothing to a reader.
const APART = ["symptoms", "measure", "counts", "experiment", "thread_ids", "strategies"];

const facts = computed(() => {
  const { counts } = evidence;
  const rates = counts && { visits: counts.visits, ...Object.fromEntries(MEASURES.map((m) => [m, rate(counts[m])])) };
  return { ...rates, ...Object.fromEntries(Object.entries(evidence).filter(([name]) => !APART.includes(name))) };
});
</script>

<template>
  <section v-if="Object.keys(evidence).length" class="card stack">
    <div class="row">
      <strong>{{ t("improve.why") }}</strong>
      <el-tag v-for="each in evidence.symptoms" :key="each" type="danger">{{ valueLabel(each, "symptom") }}</el-tag>
    </div>
    <ValueView v-if="Object.keys(facts).length" :value="facts" :scope />
    <template v-if="evidence.experiment">
      <strong>{{ t("improve.itsTest") }} · {{ valueLabel(evidence.experiment.status, "experiment") }}</strong>
      <ArmTable :experiment="evidence.experiment" />
    </template>
  </section>
</template>
