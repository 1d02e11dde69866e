<!-- Every attempt at one scenario, turn by turn. Two versions stand side by side. -->
<script setup lang="ts">
import { api, got, type Row } from "@/api/client";
import { useLoaded } from "@/components/feedback";
import StatusTag from "@/components/StatusTag.vue";
import { t, valueLabel } from "@/i18n";

import { editionName } from "../shared";
import { actionOf } from "./steps";

const { path } = defineProps<{ path: { evaluation_id: string; scenario_id: string } }>();
const { data, error } = useLoaded(() =>
  got(api.GET("/api/evaluations/{evaluation_id}/scenarios/{scenario_id}", { params: { path } })),
);

const happening = (step: Row) =>
  `${t(`improve.step.${actionOf(step)}`)} ${step.wait ?? step.event?.name ?? valueLabel(step.order ?? "", "orderStep")}`;
const facts = (turn: Row) =>
  [
    turn.route && valueLabel(turn.route, "route"),
    turn.node,
    ...turn.outcomes.map((each: Row) => `${valueLabel(each.task, "task")}: ${valueLabel(each.status, "outcome")}`),
  ]
    .filter(Boolean)
    .join(" · ");
</script>

<template>
  <el-alert v-if="error" :title="error" type="error" :closable="false" />
  <div v-else class="attempts">
    <section v-for="(attempt, place) in data?.attempts" :key="place" class="card talk">
      <div class="row">
        <strong class="grow">{{ editionName(attempt.version) }}</strong>
        <StatusTag :value="attempt.status" field="attempt" />
      </div>
      <div v-if="!attempt.steps.length" class="text">{{ attempt.skipped ?? attempt.failures[0] }}</div>
      <template v-for="({ step, turns, failures }, number) in attempt.steps" :key="number">
        <div v-if="!step.say" class="muted happening">{{ happening(step) }}</div>
        <template v-for="(turn, n) in turns" :key="n">
          <div v-if="turn.said" class="text bubble said">{{ turn.said }}</div>
          <div v-for="(reply, r) in turn.replies" :key="r" class="text bubble">{{ reply }}</div>
          <div class="muted">{{ facts(turn) }}</div>
        </template>
        <el-alert v-for="failure in failures" :key="failure" :title="failure" type="error" :closable="false" />
      </template>
    </section>
  </div>
</template>

<style scoped>
.attempts {
  display: grid;
  grid-template-columns: repeat(auto-fit, minmax(min(320px, 100%), 1fr));
  gap: 12px;
}

.talk {
  display: flex;
  flex-direction: column;
  gap: 6px;
  padding: 12px;
}

.bubble {
  align-self: start;
  max-width: 85%;
  padding: 6px 10px;
  border-radius: 8px;
  background: var(--ground);
}

.said {
  align-self: end;
  background: var(--el-color-primary-light-9);
}

.happening {
  align-self: center;
}
</style>
