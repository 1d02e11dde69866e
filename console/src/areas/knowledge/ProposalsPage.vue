<script setup lang="ts">
import { ref, useTemplateRef } from "vue";

import { api, got, type Row } from "@/api/client";
import DataList from "@/components/DataList.vue";
import { confirmed } from "@/components/feedback";
import type { Option } from "@/components/lists";
import PageFrame from "@/components/PageFrame.vue";
import FormDialog from "@/forms/FormDialog.vue";
import { t, valueLabel } from "@/i18n";

import { ENTRY_FORM } from "./entries";

const table = useTemplateRef("table");
/** With `near`, the question joins one of those entries. */
const approving = ref<{ row: Row; near?: Option[] }>();

const at = (row: Row) => ({ params: { path: { proposal_id: row.id } } });
const kinds = ["unanswered", "staff", "judged"].map((value) => ({ value, label: valueLabel(value, "proposal") }));

async function join(row: Row) {
  const { hits } = await got(api.POST("/api/knowledge/search", { body: { query: row.question, limit: 20 } }));
  const { items } = await got(api.GET("/api/knowledge/entries", { params: { query: { limit: 500 } } }));
  const titles = new Map<string, string>([...hits, ...items].map(({ id, title }) => [id, title]));
  approving.value = { row, near: [...titles].map(([value, label]) => ({ value, label })) };
}

async function approve(body: never) {
  await api.POST("/api/knowledge/proposals/{proposal_id}/approve", { ...at(approving.value!.row), body });
  await table.value!.reload();
}

async function reject(row: Row) {
  if (!(await confirmed(t("knowledge.rejectAsk"), t("knowledge.reject")))) return;
  await api.POST("/api/knowledge/proposals/{proposal_id}/reject", at(row));
  await table.value!.reload();
}
</script>

<template>
  <PageFrame>
    <DataList
      ref="table"
      scope="entry"
      :list="(query) => api.GET('/api/knowledge/proposals', { params: { query } })"
      :columns="[
        { key: 'question', minWidth: 200 },
        { key: 'answer', minWidth: 240 },
        { key: 'kind', text: (row) => valueLabel(row.kind, 'proposal'), width: 150 },
        { key: 'count', as: 'count', width: 90 },
      ]"
      :filters="[
        { key: 'status', options: ['pending', 'approved', 'rejected'], initial: 'pending' },
        { key: 'kind', options: kinds },
      ]"
      :empty="t('knowledge.noProposals')"
      :actions-width="270"
    >
      <template #actions="{ row }">
        <template v-if="row.status === 'pending'">
          <el-button link type="primary" @click="approving = { row }">{{ t("knowledge.approve") }}</el-button>
          <el-button link type="primary" @click="join(row)">{{ t("knowledge.join") }}</el-button>
          <el-button link type="danger" @click="reject(row)">{{ t("knowledge.reject") }}</el-button>
        </template>
        <span v-else class="muted">{{ valueLabel(row.status) }}</span>
      </template>
    </DataList>
    <FormDialog
      v-if="approving"
      :title="t(approving.near ? 'knowledge.join' : 'knowledge.approve')"
      :form="{
        schema: 'ProposalApproval',
        scope: 'entry',
        only: approving.near ? ['title', 'entry_id'] : ['title', 'text', 'approved'],
        fields: { ...ENTRY_FORM.fields, entry_id: { options: approving.near } },
      }"
      :initial="{
        title: approving.row.question,
        ...(approving.near ? { entry_id: approving.near[0]?.value } : { text: approving.row.answer }),
      }"
      :submit="approve"
      @close="approving = undefined"
    >
      <template #before>
        <span class="muted">{{ t("knowledge.readFirst") }}</span>
      </template>
    </FormDialog>
  </PageFrame>
</template>
