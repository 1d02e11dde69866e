<script setup lang="ts">
import { ArrowLeft, Close, RefreshLeft, RefreshRight } from "@element-plus/icons-vue";
import { computed, nextTick, onScopeDispose, provide, ref, useTemplateRef, watch } from "vue";
import { onBeforeRouteLeave, useRouter } from "vue-router";

import { api, everything, got } from "@/api/client";
import { confirmed, done, useAction, useLoaded } from "@/components/feedback";
import { useSegments } from "@/components/pickers";
import { SUBJECTS } from "@/forms/schema";
import { t } from "@/i18n";

import TestChat from "../chat/TestChat.vue";
import { arranged, withoutNode, type Finding, type NodeType } from "./document";
import { useDraft } from "./draft";
import { fieldsOf, loadResources, nameOf, SEGMENTS, subjectsOf } from "./fields";
import FindingList from "./FindingList.vue";
import FlowCanvas, { type Chosen } from "./FlowCanvas.vue";
import NodePalette from "./NodePalette.vue";
import PartPanel from "./PartPanel.vue";
import RevisePanel from "./RevisePanel.vue";
import SettingsPanel from "./SettingsPanel.vue";
import VersionsPanel from "./VersionsPanel.vue";

const PANELS = ["settings", "revise", "versions", "test"] as const;

const { slug } = defineProps<{ slug: string }>();
const [router, canvas, draft] = [useRouter(), useTemplateRef("canvas"), useDraft(slug)];
const { document, findings, version, trouble, isDirty, hasDraft, past, future } = draft;

const { data, error } = useLoaded(async () => {
  const [types, schema, resources] = await Promise.all([
    everything<NodeType>((query) => api.GET("/api/node-types", { params: { query } })),
    got(api.GET("/api/workflow-schema")),
    loadResources(),
    draft.load(),
  ]);
  return { types, schema, resources };
});
const fields = computed(() => fieldsOf(document.value!, data.value!.resources));
provide(SUBJECTS, () => subjectsOf(document.value!));
provide(SEGMENTS, useSegments().options);

const [picked, opened] = [ref<Chosen>(), ref<(typeof PANELS)[number] | "findings">()];
const chosenNode = computed(() => document.value?.nodes?.find((node) => node.id === picked.value));
// Undo can take away what was chosen.
const chosen = computed({
  get: () => (chosenNode.value || document.value?.edges?.[picked.value as number] ? picked.value : undefined),
  set: (part) => (picked.value = part),
});
const title = computed(() => {
  if (chosen.value === undefined) return opened.value && t(`canvas.${opened.value}`);
  return chosenNode.value ? nameOf(chosenNode.value) : t("canvas.edge");
});
const isShown = (panel: string) => chosen.value === undefined && opened.value === panel;

const steps = ref<string[]>([]);
const path = computed(() => {
  // A sub-workflow's nodes run as `call__node`.
  const drawn = steps.value
    .map((step) => step.split("__")[0])
    .filter((id) => document.value?.nodes?.some((n) => n.id === id));
  return opened.value === "test" ? drawn : [];
});
watch(
  () => path.value.at(-1),
  (last) => last && canvas.value?.show(last),
);

const errors = computed(() => findings.value.filter((finding) => finding.level === "error").length);
const status = computed(() => {
  if (isDirty.value) return t(trouble.value ? "canvas.unsaved" : "canvas.saving");
  return hasDraft.value ? t("canvas.draftSaved") : t("canvas.publishedAs", { version: version.value });
});

function open(panel: typeof opened.value) {
  [opened.value, picked.value] = [panel && isShown(panel) ? undefined : panel, undefined];
}

function goTo({ node }: Finding) {
  if (!document.value!.nodes?.some(({ id }) => id === node)) return open("settings");
  picked.value = node!;
  canvas.value!.show(node!);
}

function remove() {
  const [now, part] = [document.value!, chosen.value];
  if (part === undefined) return;
  picked.value = undefined;
  draft.change(typeof part === "number" ? { ...now, edges: now.edges!.toSpliced(part, 1) } : withoutNode(now, part));
}

async function arrange() {
  draft.change({ ...document.value, layout: arranged(document.value!) });
  await nextTick();
  await canvas.value!.fit();
}

const publishing = useAction(async () => {
  await draft.save();
  if (errors.value) return void (isShown("findings") || open("findings"));
  const published = await draft.publish();
  if (published) done(t("canvas.publishedAs", published));
});

async function discard() {
  if (!(await confirmed(t("canvas.discardAsk"), t("canvas.discard")))) return;
  await draft.discard();
  await (version.value ? draft.load() : router.push({ name: "workflows" }));
}

function pressed(event: KeyboardEvent) {
  if ((event.target as Element).closest("input, textarea, [role=dialog]")) return;
  const [key, commands] = [event.key.toLowerCase(), event.ctrlKey || event.metaKey];
  if (key === "delete" || key === "backspace") remove();
  else if (commands && (key === "z" || key === "y")) (key === "y" || event.shiftKey ? draft.redo : draft.undo)();
}
addEventListener("keydown", pressed);
onScopeDispose(() => removeEventListener("keydown", pressed));
onBeforeRouteLeave(async () => (await draft.save()) || confirmed(t("canvas.leaveAsk")));
</script>

<template>
  <el-empty v-if="error" :description="error" />
  <div v-else-if="data && document" class="editor">
    <header class="row">
      <el-button
        :icon="ArrowLeft"
        link
        :aria-label="t('page.workflows.title')"
        @click="router.push({ name: 'workflows' })"
      />
      <div class="grow">
        <h1>{{ document.name }}</h1>
        <div class="muted" role="status">{{ status }}</div>
      </div>
      <el-button
        :icon="RefreshLeft"
        link
        :disabled="!past.length"
        :aria-label="t('canvas.undo')"
        :title="t('canvas.undo')"
        @click="draft.undo"
      />
      <el-button
        :icon="RefreshRight"
        link
        :disabled="!future.length"
        :aria-label="t('canvas.redo')"
        :title="t('canvas.redo')"
        @click="draft.redo"
      />
      <el-button text @click="arrange">{{ t("canvas.arrange") }}</el-button>
      <el-button v-if="findings.length" text :type="errors ? 'danger' : 'warning'" @click="open('findings')">
        {{ errors ? t("canvas.errors", errors) : t("canvas.warnings", findings.length) }}
      </el-button>
      <el-button-group>
        <el-button
          v-for="panel in PANELS"
          :key="panel"
          :type="isShown(panel) ? 'primary' : ''"
          plain
          @click="open(panel)"
        >
          {{ t(`canvas.${panel}`) }}
        </el-button>
      </el-button-group>
      <el-button type="primary" :disabled="!hasDraft" :loading="publishing.busy.value" @click="publishing.run">{{
        t("canvas.publish")
      }}</el-button>
    </header>
    <el-alert v-if="trouble" type="error" :closable="false">
      <div class="row">
        {{ trouble.isConflict ? t("canvas.conflict") : trouble.message }}
        <template v-if="trouble.isConflict">
          <el-button size="small" @click="draft.load">{{ t("canvas.takeTheirs") }}</el-button>
          <el-button size="small" @click="draft.keepMine">{{ t("canvas.keepMine") }}</el-button>
        </template>
        <el-button v-else size="small" @click="draft.save">{{ t("action.retry") }}</el-button>
      </div>
    </el-alert>
    <div class="body">
      <NodePalette v-show="!isShown('test')" :types="data.types" @add="canvas!.add($event)" />
      <FlowCanvas
        ref="canvas"
        v-model="chosen"
        class="grow"
        :document
        :types="data.types"
        :findings
        :path
        @change="draft.change"
      />
      <section v-show="title" class="panel" :aria-label="title">
        <div class="row head">
          <strong class="grow">{{ title }}</strong>
          <el-button
            :icon="Close"
            link
            :aria-label="t('action.close')"
            @click="chosen === undefined ? open(undefined) : (chosen = undefined)"
          />
        </div>
        <div class="content">
          <PartPanel
            v-if="chosen !== undefined"
            :key="chosen"
            :document
            :chosen
            :types="data.types"
            :schema="data.schema"
            :fields
            :findings
            @change="draft.change"
            @remove="remove"
          />
          <SettingsPanel
            v-else-if="opened === 'settings'"
            :model-value="document"
            :types="data.types"
            :schema="data.schema"
            :fields
            @update:model-value="draft.change($event, 'settings')"
          />
          <VersionsPanel
            v-else-if="opened === 'versions'"
            :key="version"
            :slug
            :current="version"
            :has-draft
            @restored="draft.load"
            @discard="discard"
          />
          <div v-else-if="opened === 'findings'" class="stack findings"><FindingList :findings @pick="goTo" /></div>
          <RevisePanel v-show="isShown('revise')" :slug :save="draft.save" @accepted="draft.load" />
          <TestChat v-show="isShown('test')" :document @path="steps = $event" />
        </div>
      </section>
    </div>
  </div>
</template>

<style scoped>
.editor {
  display: flex;
  flex-direction: column;
  min-width: 760px;
  height: 100%;
}

header {
  padding: 8px 16px;
  border-bottom: 1px solid var(--line);
  background: #fff;
}

h1 {
  margin: 0;
  overflow: hidden;
  font-size: 15px;
  text-overflow: ellipsis;
  white-space: nowrap;
}

.editor > .el-alert {
  flex: none;
}

.body {
  display: flex;
  flex: 1;
  min-height: 0;
}

.panel {
  display: flex;
  flex-direction: column;
  flex: none;
  width: 390px;
  border-left: 1px solid var(--line);
  background: #fff;
}

.head {
  padding: 12px 16px;
  border-bottom: 1px solid var(--line);
}

.content {
  flex: 1;
  min-height: 0;
  padding: 16px;
  overflow-y: auto;
}

.findings {
  gap: 8px;
  cursor: pointer;
}
</style>
