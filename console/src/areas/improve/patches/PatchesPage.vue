<script setup lang="ts">
import { ref, useTemplateRef } from "vue";

import { api, got, type Row } from "@/api/client";
import { inOwnLanguage } from "@/api/wording";
import DataList from "@/components/DataList.vue";
import { confirmed, done, useAction } from "@/components/feedback";
import PageFrame from "@/components/PageFrame.vue";
import StatusTag from "@/components/StatusTag.vue";
import FormDialog from "@/forms/FormDialog.vue";
import { t, valueLabel } from "@/i18n";

import { optionsOf, scope, useSlugs } from "../shared";
import { isOpen, reasonForm, subjectOf } from "./patch";
import PatchDrawer from "./PatchDrawer.vue";

const STATUSES = ["pending", "testing", "published", "rejected", "lost", "stale", "rolled_back"];
const KINDS = ["wording", "segment_wording", "node", "prompt", "skill"];

const [workflows, table] = [useSlugs(), useTemplateRef("table")];
const [opened, rejecting, refusals] = [ref<string>(), ref<Row[]>(), ref<string[]>([])];

const idsOf = (patches: Row[]) => patches.map((patch) => patch.id);
const nameOf = (patch: Row) =>
  [workflows.nameOf(patch.options[0].change.workflow), subjectOf(patch)].filter(Boolean).join(" › ");

/** The first text that it brings in. */
const firstText = (value: unknown): string =>
  typeof value === "string"
    ? value
    : (Object.values(value ?? {})
        .map(firstText)
        .find(Boolean) ?? "");
const gist = ({ diff, options, chosen }: Row) =>
  options[chosen].change.description ?? firstText(diff.map((each: Row) => each.after));

async function decided(patches: Row[], call: Promise<{ data?: unknown }>) {
  const items: Row[] = (await got(call)).items;
  refusals.value = items.flatMap(({ error }, place) =>
    error ? [`${nameOf(patches[place])}: ${inOwnLanguage(error)}`] : [],
  );
  await table.value!.reload();
  return items.length - refusals.value.length;
}

const { busy, run: approve } = useAction(async (patches: Row[]) => {
  if (!(await confirmed(t("improve.approveAsk", patches.length), t("improve.approve")))) return;
  const published = await decided(patches, api.POST("/api/patches/approve", { body: { ids: idsOf(patches) } }));
  if (published) done(t("improve.publishedMany", published));
});

const reject = ({ reason }: Row) =>
  decided(rejecting.value!, api.POST("/api/patches/reject", { body: { reason, ids: idsOf(rejecting.value!) } }));
</script>

<template>
  <PageFrame>
    <el-alert v-if="refusals.length" :title="t('improve.refused')" type="error" @close="refusals = []">
      <div v-for="refusal in refusals" :key="refusal" class="text">{{ refusal }}</div>
    </el-alert>
    <DataList
      ref="table"
      :scope
      :list="(query) => api.GET('/api/patches', { params: { query } })"
      :filters="[
        { key: 'status', options: optionsOf('patch', STATUSES), initial: 'pending' },
        { key: 'kind', options: optionsOf('patchKind', KINDS) },
      ]"
      :columns="[
        { key: 'target', minWidth: 170 },
        { key: 'gist', text: gist, minWidth: 260 },
        { key: 'source', text: (row) => valueLabel(row.source, 'job') },
        { key: 'status', minWidth: 130 },
        { key: 'created_at' },
      ]"
      :selectable="isOpen"
      :empty="t('improve.noPatches')"
      :actions-width="90"
    >
      <template #toolbar="{ selected }">
        <el-button type="primary" :disabled="!selected.length" :loading="busy" @click="approve(selected)">
          {{ t("improve.approveSelected") }}
        </el-button>
        <el-button :disabled="!selected.length" @click="rejecting = selected">
          {{ t("improve.rejectSelected") }}
        </el-button>
      </template>
      <template #cell-target="{ row }">
        {{ nameOf(row) }}
        <div class="muted">{{ valueLabel(row.kind, "patchKind") }}</div>
      </template>
      <template #cell-status="{ row }">
        <el-tag v-if="row.problem && isOpen(row)" type="danger">{{ t("improve.heldBack") }}</el-tag>
        <StatusTag v-else :value="row.status" field="patch" />
      </template>
      <template #actions="{ row }">
        <el-button link type="primary" @click="opened = row.id">
          {{ t(isOpen(row) ? "improve.review" : "action.details") }}
        </el-button>
      </template>
    </DataList>
    <PatchDrawer v-if="opened" :id="opened" @changed="table!.reload()" @close="opened = undefined" />
    <FormDialog
      v-if="rejecting"
      :title="t('improve.rejectSelected')"
      :form="reasonForm('PatchRejection')"
      :submit="reject"
      :action="t('improve.reject')"
      @close="rejecting = undefined"
    />
  </PageFrame>
</template>
