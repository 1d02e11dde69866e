<script setup lang="ts">
import { ref } from "vue";

import { api, got } from "@/api/client";
import { useAction } from "@/components/feedback";
import { t } from "@/i18n";

import { useGeneration } from "../generation";
import GenerationReport from "../GenerationReport.vue";

const { slug, save } = defineProps<{ slug: string; save: () => Promise<boolean> }>();
const emit = defineEmits<{ accepted: [] }>();

const request = ref("");
const { job, follow, act } = useGeneration();

const { busy, run } = useAction(async () => {
  if (!(await save())) return;
  const body = { request: request.value };
  await follow(await got(api.POST("/api/workflow-drafts/{slug}/revisions", { params: { path: { slug } }, body })));
});

async function decide(action: Parameters<typeof act>[0]) {
  if (!(await save())) return;
  await act(action);
  if (action === "accept") emit("accepted");
  if (action !== "retry") job.value = undefined;
}
</script>

<template>
  <div class="stack">
    <el-input
      v-model="request"
      type="textarea"
      :rows="4"
      :placeholder="t('canvas.reviseExample')"
      :aria-label="t('field.request')"
    />
    <div>
      <el-button type="primary" plain :loading="busy" :disabled="!request.trim()" @click="run">{{
        t("canvas.propose")
      }}</el-button>
    </div>
    <GenerationReport v-if="job" :job @act="decide" />
  </div>
</template>
