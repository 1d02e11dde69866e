<script setup lang="ts">
import { onUnmounted, ref } from "vue";

import { api, got, type Row } from "@/api/client";
import { useAction, useLoaded } from "@/components/feedback";
import { count } from "@/components/format";
import PageFrame from "@/components/PageFrame.vue";
import StatusTag from "@/components/StatusTag.vue";
import { t, valueLabel } from "@/i18n";

const { data, error } = useLoaded(() => got<{ parts: string[] }>(api.GET("/api/platform/self-test")));
const [results, current] = [ref<Record<string, Row[]>>({}), ref<string>()];

let hasLeft = false;
onUnmounted(() => (hasLeft = true));

const { busy, run } = useAction(async (parts: string[]) => {
  for (const part of parts) delete results.value[part];
  for (const part of parts) {
    if (hasLeft) return;
    current.value = part;
    const asked = api.POST("/api/platform/self-test/{part}", { params: { path: { part } } });
    results.value[part] = (await got(asked).finally(() => (current.value = undefined))).checks;
  }
});

const having = (part: string, status: string) => results.value[part].filter((each) => each.status === status).length;
const verdict = (part: string) => ["failed", "passed"].find((status) => having(part, status)) ?? "skipped";
</script>

<template>
  <PageFrame>
    <template #actions>
      <el-button type="primary" :loading="busy" :disabled="!data" @click="run(data!.parts)">
        {{ t("platform.runAll") }}
      </el-button>
    </template>
    <el-alert v-if="error" :title="error" type="error" :closable="false" />
    <section v-for="(part, place) in data?.parts" :key="part" class="card part" :data-part="part">
      <div class="row">
        <strong>{{ valueLabel(part, "selfTest") }}</strong>
        <StatusTag v-if="results[part]" :value="verdict(part)" field="check" />
        <span class="grow" />
        <el-button link type="primary" :loading="current === part" :disabled="busy" @click="run([part])">
          {{ t("action.test") }}
        </el-button>
      </div>
      <details v-if="results[part]?.length" :open="place < 2 || verdict(part) === 'failed'">
        <summary class="muted">
          {{ t("platform.tally", { passed: having(part, "passed"), failed: having(part, "failed") }) }}
        </summary>
        <div v-for="check in results[part]" :key="check.name" class="row check">
          <div class="grow">
            {{ part === "stores" ? valueLabel(check.name, "selfTest") : check.name }}
            <div v-if="check.problem" class="text muted">{{ check.problem }}</div>
          </div>
          <span v-if="check.status !== 'skipped'" class="muted">{{ count(check.milliseconds) }} ms</span>
          <StatusTag :value="check.status" field="check" />
        </div>
      </details>
    </section>
  </PageFrame>
</template>

<style scoped>
.part {
  padding: 12px 20px;
}

summary {
  margin: 4px 0;
  cursor: pointer;
}

.check {
  padding: 6px 0;
  border-top: 1px solid var(--line);
}
</style>
