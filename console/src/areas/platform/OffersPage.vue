<script setup lang="ts">
import { ref, useTemplateRef } from "vue";

import { api, type Row } from "@/api/client";
import DataList from "@/components/DataList.vue";
import PageFrame from "@/components/PageFrame.vue";
import ValueView from "@/components/ValueView.vue";
import FormDialog from "@/forms/FormDialog.vue";
import { t } from "@/i18n";

import { scope } from "./shared";

const [table, rejecting] = [useTemplateRef("table"), ref<Row>()];

async function review(row: Row, status: "approved" | "rejected", reason?: string) {
  const params = { path: { shared_skill_id: row.id } };
  await api.POST("/api/skill-offers/{shared_skill_id}/review", { params, body: { status, reason } });
  await table.value!.reload();
}
</script>

<template>
  <PageFrame>
    <DataList
      ref="table"
      :scope
      :list="(query) => api.GET('/api/skill-offers', { params: { query } })"
      :filters="[{ key: 'status', options: ['pending', 'approved', 'rejected'], initial: 'pending' }]"
      :columns="[{ key: 'tenant' }, { key: 'industry', as: 'value' }, { key: 'skill', minWidth: 460 }]"
      :empty="t('platform.noOffers')"
      :actions-width="150"
    >
      <template #cell-skill="{ row }"><ValueView :value="{ name: row.name, ...row.skill }" scope="Skill" /></template>
      <template #actions="{ row }">
        <el-button v-if="row.status !== 'approved'" link type="primary" @click="review(row, 'approved')">
          {{ t("skills.approve") }}
        </el-button>
        <el-button v-if="row.status !== 'rejected'" link type="danger" @click="rejecting = row">
          {{ t("improve.reject") }}
        </el-button>
      </template>
    </DataList>
    <FormDialog
      v-if="rejecting"
      :title="rejecting.name"
      :action="t('improve.reject')"
      :form="{ schema: 'SharingDecision', only: ['reason'] }"
      :submit="({ reason }: Row) => review(rejecting!, 'rejected', reason)"
      @close="rejecting = undefined"
    />
  </PageFrame>
</template>
