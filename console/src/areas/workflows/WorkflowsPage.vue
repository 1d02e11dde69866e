<script setup lang="ts">
import { computed, ref, useTemplateRef, watch } from "vue";
import { useRouter } from "vue-router";

import { api, everything, got, type Row } from "@/api/client";
import DataList from "@/components/DataList.vue";
import { confirmed, done, useLoaded } from "@/components/feedback";
import { ago } from "@/components/format";
import PageFrame from "@/components/PageFrame.vue";
import FormDialog from "@/forms/FormDialog.vue";
import { t } from "@/i18n";

import { useGeneration } from "./generation";
import GenerationReport from "./GenerationReport.vue";
import NewWorkflow from "./NewWorkflow.vue";

const [router, jobs, file] = [useRouter(), useTemplateRef("jobs"), useTemplateRef("file")];
const asking = ref<"new" | "generate">();

const { data, error, reload } = useLoaded(() =>
  Promise.all(
    (["workflows", "workflow-drafts"] as const).map((list) =>
      everything((query) => api.GET(`/api/${list}`, { params: { query } })),
    ),
  ),
);
const cards = computed(() => {
  const [published = [], drafts = []] = data.value ?? [];
  const bySlug = new Map<string, Row>(published.map((each) => [each.slug, { ...each, ...each.document }]));
  for (const draft of drafts)
    bySlug.set(draft.slug, { ...draft, ...bySlug.get(draft.slug), updated_at: draft.updated_at, hasDraft: true });
  return [...bySlug.values()].toSorted((a, b) => b.updated_at.localeCompare(a.updated_at));
});

const edit = (slug: string) => router.push({ name: "canvas", params: { slug } });

async function remove({ slug, name, version }: Row) {
  if (!(await confirmed(t("common.deleteAsk", { name: name ?? slug }), t("action.delete")))) return;
  if (version) await api.DELETE("/assistants/{assistant_id}", { params: { path: { assistant_id: slug } } });
  await api.DELETE("/api/workflow-drafts/{slug}", { params: { path: { slug } } });
  done(t("common.deleted"));
  await reload();
}

async function importFile() {
  const [chosen] = file.value!.files!;
  const text = await chosen.text();
  file.value!.value = "";
  if (!(await confirmed(t("workflows.importAsk", { name: chosen.name }), t("canvas.publish")))) return;
  done(t("canvas.publishedAs", await got(api.POST("/api/workflows", { body: text as never, bodySerializer: String }))));
  await reload();
}

const { job, follow, act } = useGeneration();
const generate = async (body: never) => void follow(await got(api.POST("/api/generations", { body })));
const look = async ({ id }: Row) =>
  follow(await got(api.GET("/api/generations/{generation_id}", { params: { path: { generation_id: id } } })));
watch(
  () => `${job.value?.status} ${job.value?.decision}`,
  () => Promise.all([reload(), jobs.value?.reload()]),
);
</script>

<template>
  <PageFrame>
    <template #actions>
      <input ref="file" type="file" accept=".yaml,.yml,.json" hidden @change="importFile" />
      <el-button @click="file!.click()">{{ t("workflows.import") }}</el-button>
      <el-button @click="asking = 'generate'">{{ t("workflows.generate") }}</el-button>
      <el-button type="primary" @click="asking = 'new'">{{ t("workflows.new") }}</el-button>
    </template>
    <el-alert v-if="error" :title="error" type="error" :closable="false" />
    <div class="cards">
      <article v-for="card in cards" :key="card.slug" class="card">
        <RouterLink :to="{ name: 'canvas', params: { slug: card.slug } }">{{ card.name ?? card.slug }}</RouterLink>
        <p class="muted">{{ card.description }}</p>
        <div class="row">
          <el-tag v-if="card.version" type="success">{{ t("canvas.publishedAs", { version: card.version }) }}</el-tag>
          <el-tag v-if="card.hasDraft" type="warning">{{ t("canvas.draft") }}</el-tag>
          <span class="muted grow">{{ ago(card.updated_at) }}</span>
          <el-button link type="danger" @click="remove(card)">{{ t("action.delete") }}</el-button>
        </div>
      </article>
    </div>
    <h2>{{ t("workflows.jobs") }}</h2>
    <DataList
      ref="jobs"
      :list="(query) => api.GET('/api/generations', { params: { query } })"
      :columns="[
        { key: 'request', text: (row) => row.brief.request, minWidth: 320 },
        { key: 'slug' },
        { key: 'status' },
        { key: 'created_at' },
      ]"
      :empty="t('workflows.noJobs')"
      :actions-width="90"
    >
      <template #actions="{ row }">
        <el-button link type="primary" @click="look(row)">{{ t("action.details") }}</el-button>
      </template>
    </DataList>
    <NewWorkflow
      v-if="asking === 'new'"
      :taken="cards.map((card) => card.slug)"
      @made="edit"
      @close="asking = undefined"
    />
    <FormDialog
      v-if="asking === 'generate'"
      :title="t('workflows.generate')"
      :form="{ schema: 'Brief', scope: 'brief', advanced: ['industry', 'brand', 'role', 'offer', 'language'] }"
      :action="t('workflows.start')"
      :success="t('workflows.started')"
      :submit="generate"
      @close="asking = undefined"
    />
    <el-dialog
      v-if="job && !asking"
      model-value
      :title="t('workflows.generate')"
      width="640"
      top="6vh"
      @close="job = undefined"
    >
      <GenerationReport :job @act="act">
        <el-button v-if="job.decision === 'accepted'" type="primary" @click="edit(job.slug)">{{
          t("workflows.openDraft")
        }}</el-button>
      </GenerationReport>
    </el-dialog>
  </PageFrame>
</template>

<style scoped>
.cards {
  display: grid;
  grid-template-columns: repeat(auto-fill, minmax(min(320px, 100%), 1fr));
  gap: 16px;
}

article {
  position: relative;
  display: flex;
  flex-direction: column;
}

article:hover {
  box-shadow: 0 4px 16px #1f243014;
}

article a {
  color: inherit;
  font-size: 15px;
  font-weight: 600;
}

article a::after {
  position: absolute;
  content: "";
  inset: 0;
}

article p {
  flex: 1;
  min-height: 40px;
  margin: 4px 0 12px;
}

article .el-button {
  z-index: 1;
}

h2 {
  margin: 8px 0 -6px;
  font-size: 15px;
}
</style>
