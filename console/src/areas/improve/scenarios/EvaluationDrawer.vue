<script setup lang="ts">
import { ref } from "vue";

import { api, download, got, type Row } from "@/api/client";
import { useLoaded, usePolling } from "@/components/feedback";
import { percent } from "@/components/format";
import { t, valueLabel } from "@/i18n";

import { editionName } from "../shared";
import AttemptList from "./AttemptList.vue";

const TONES: Row = { fixed: "success", better: "success", broken: "danger", worse: "danger" };

const { id } = defineProps<{ id: string }>();
const opened = ref<string[]>([]);

const path = { evaluation_id: id };
const { data, error, reload } = useLoaded(() => got(api.GET("/api/evaluations/{evaluation_id}", { params: { path } })));
usePolling(() => data.value?.status === "running" && reload(), 1);

const statusOf = (attempts: string[]) =>
  ["failed", "pending", "passed"].find((each) => attempts.includes(each)) ?? attempts[0];
const toneOf = (attempts: string[]) => (({ failed: "danger", passed: "success" }) as Row)[statusOf(attempts)] ?? "info";

function summary(attempts: string[], side: number): string {
  const edition = data.value!.versions.length > 1 ? `${editionName(data.value!.versions[side])}: ` : "";
  const share = attempts.length > 1 ? ` ${attempts.filter((each) => each === "passed").length}/${attempts.length}` : "";
  return edition + valueLabel(statusOf(attempts), "attempt") + share;
}
</script>

<template>
  <el-drawer model-value :title="t('page.evaluations.title')" size="860">
    <el-alert v-if="error" :title="error" type="error" :closable="false" />
    <div v-else-if="data" class="stack">
      <el-progress v-if="data.status === 'running'" :percentage="Math.floor((100 * data.played) / data.plays)" />
      <div class="row">
        <div v-for="(score, side) in data.scores" :key="side" class="card grow">
          <div class="muted">{{ editionName(data.versions[side]) }}</div>
          <strong>{{ t("improve.tally", score) }}</strong>
          <div v-if="score.pass_k.length > 1" class="muted">
            {{ t("improve.passK", { k: score.pass_k.length, chance: percent(score.pass_k.at(-1)) }) }}
          </div>
        </div>
      </div>
      <el-collapse v-model="opened">
        <el-collapse-item v-for="each in data.scenarios" :key="each.scenario_id" :name="each.scenario_id">
          <template #title>
            <div class="row title">
              <span class="grow text">{{ each.name }}</span>
              <el-tag v-if="TONES[each.change]" :type="TONES[each.change]" effect="dark">
                {{ valueLabel(each.change, "scenarioChange") }}
              </el-tag>
              <el-tag v-for="(attempts, side) in each.attempts as string[][]" :key="side" :type="toneOf(attempts)">
                {{ summary(attempts, side) }}
              </el-tag>
            </div>
          </template>
          <AttemptList
            v-if="opened.includes(each.scenario_id)"
            :key="String(each.attempts)"
            :path="{ ...path, scenario_id: each.scenario_id }"
          />
        </el-collapse-item>
      </el-collapse>
    </div>
    <template #footer>
      <el-button @click="download(`/api/evaluations/${id}/report`, 'evaluation.html')">{{
        t("improve.report")
      }}</el-button>
    </template>
  </el-drawer>
</template>

<style scoped>
.title {
  padding: 8px 8px 8px 0;
  line-height: 1.5;
}
</style>
