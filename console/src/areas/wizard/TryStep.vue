<script setup lang="ts">
import TestChat from "@/areas/workflows/chat/TestChat.vue";
import { api, got } from "@/api/client";
import { useGeneration } from "@/areas/workflows/generation";
import GenerationReport from "@/areas/workflows/GenerationReport.vue";
import { useLoaded } from "@/components/feedback";
import { t } from "@/i18n";

import { adaptation, installed } from "./progress";

const { job, follow, act } = useGeneration();
const { data: pack, error } = useLoaded(async () => {
  const found = await installed();
  const adapting = await adaptation(found);
  if (found && adapting) {
    const params = { path: { assistant_id: found.workflow_id }, query: { limit: 1 } };
    const [latest] = (await got(api.GET("/api/workflows/{assistant_id}/versions", { params }))).items;
    // A later version is the business's own, as when it has published the draft.
    if (latest.version === found.version) void follow(adapting);
  }
  return found;
});
</script>

<template>
  <el-alert v-if="error" :title="error" type="error" :closable="false" />
  <template v-else-if="pack">
    <div v-if="job && job.decision !== 'discarded'" class="card stack">
      <span>{{ t("wizard.adapting", { trade: job.brief.industry }) }}</span>
      <GenerationReport :job @act="act">
        <RouterLink v-if="job.decision === 'accepted'" :to="{ name: 'canvas', params: { slug: job.slug } }">{{
          t("wizard.adapted")
        }}</RouterLink>
      </GenerationReport>
    </div>
    <div class="card" style="height: 480px"><TestChat :document="pack.document" /></div>
    <RouterLink :to="{ name: 'canvas', params: { slug: pack.document.slug } }">{{ t("wizard.canvas") }}</RouterLink>
  </template>
  <el-empty v-else-if="pack === null" class="card" :description="t('wizard.noPack')" :image-size="72" />
</template>
