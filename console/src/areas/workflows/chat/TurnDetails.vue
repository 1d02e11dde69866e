<script setup lang="ts">
import { computed } from "vue";

import type { Row } from "@/api/client";
import { count } from "@/components/format";
import StatusTag from "@/components/StatusTag.vue";
import ValueView from "@/components/ValueView.vue";
import { t, valueLabel } from "@/i18n";

import type { Turn } from "./turns";

const { turn } = defineProps<{ turn: Turn; session: Row }>();

const sources = computed((): Row[] => turn.outcomes.flatMap((outcome) => outcome.data.sources ?? []));
const scores = computed(() => ["rule", "judge"].filter((by) => turn.score?.[by]));
</script>

<template>
  <details>
    <summary class="muted">
      {{ valueLabel(session.route, "route") }} · {{ valueLabel(session.decided_by, "decided_by") }} ·
      {{ turn.seconds?.toFixed(2) }} s
    </summary>
    <dl>
      <dt>{{ t("field.reason") }}</dt>
      <dd class="text">{{ session.reason }}</dd>
      <dt>{{ t("testChat.path") }}</dt>
      <dd>{{ turn.steps.map((step) => valueLabel(step, "route")).join(" → ") }}</dd>
      <dt>{{ t("testChat.stage") }}</dt>
      <dd>{{ session.stage }}</dd>
      <dt>{{ t("testChat.goals") }}</dt>
      <dd><ValueView :value="session.goals" /></dd>
      <dt>{{ t("testChat.outcomes") }}</dt>
      <dd>
        <ValueView v-if="!turn.outcomes.length" :value="null" />
        <div v-for="(outcome, place) in turn.outcomes" :key="place">
          {{ valueLabel(outcome.task, "task") }} <StatusTag :value="outcome.status" field="outcome" size="small" />
        </div>
      </dd>
      <dt>{{ t("testChat.sources") }}</dt>
      <dd>
        <ValueView v-if="!sources.length" :value="null" />
        <div v-for="source in sources" :key="source.n" :title="source.text">[{{ source.n }}] {{ source.title }}</div>
      </dd>
      <dt>{{ t("testChat.score") }}</dt>
      <dd>
        <span v-if="!scores.length" class="muted">{{ t("testChat.unscored") }}</span>
        <details v-for="by in scores" :key="by">
          <summary>{{ t(`testChat.${by}`, { total: turn.score![by].total }) }}</summary>
          <ValueView :value="turn.score![by].dimensions" scope="score" />
        </details>
      </dd>
      <template v-if="turn.used">
        <dt>{{ t("testChat.cost") }}</dt>
        <dd>
          {{
            t("testChat.used", {
              calls: turn.used.requests,
              tokens: count(turn.used.tokens),
              cost: +turn.used.cost.toFixed(6),
            })
          }}
        </dd>
      </template>
    </dl>
  </details>
</template>

<style scoped>
summary {
  font-size: 12px;
  cursor: pointer;
}

details > dl:not(details details > dl) {
  display: grid;
  grid-template-columns: auto minmax(0, 1fr);
  gap: 6px 12px;
  margin: 6px 0 0;
  padding: 10px;
  border: 1px solid var(--line);
  border-radius: 8px;
  font-size: 12px;
}

dt {
  color: var(--el-text-color-secondary);
}

dd {
  margin: 0;
}
</style>
