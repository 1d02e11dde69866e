<script setup lang="ts">
import { markRaw, ref, useTemplateRef } from "vue";

import { api, type Row } from "@/api/client";
import ContactLink from "@/components/ContactLink.vue";
import ContactPicker from "@/components/ContactPicker.vue";
import PageFrame from "@/components/PageFrame.vue";
import { useWorkflows } from "@/components/pickers";
import RecordList from "@/components/RecordList.vue";
import { t } from "@/i18n";

import InstanceDrawer from "./InstanceDrawer.vue";

const [workflows, table, opened] = [useWorkflows(), useTemplateRef("table"), ref<Row>()];
</script>

<template>
  <PageFrame>
    <RecordList
      ref="table"
      :noun="t('instances.noun')"
      scope="node"
      :list="(query) => api.GET('/api/instances', { params: { query } })"
      :filters="[
        { key: 'assistant_id', options: workflows.options.value },
        { key: 'status', options: ['running', 'paused', 'completed', 'terminated'] },
        { key: 'contact_id', label: t('instances.contactId') },
      ]"
      :columns="[
        { key: 'contact_id', minWidth: 170 },
        { key: 'assistant_id', text: (row) => `${workflows.nameOf(row.assistant_id)} v${row.version}`, minWidth: 195 },
        { key: 'status', width: 110 },
        { key: 'node', minWidth: 100 },
        { key: 'wakes_at' },
        { key: 'updated_at' },
      ]"
      :empty="t('instances.empty')"
      :form="{
        schema: 'NewInstance',
        advanced: ['variables'],
        fields: { assistant_id: { options: workflows.options.value }, contact_id: { widget: markRaw(ContactPicker) } },
      }"
      :create="(body) => api.POST('/api/instances', { body })"
      :actions-width="90"
    >
      <template #cell-contact_id="{ row }"><ContactLink :row /></template>
      <template #actions="{ row }">
        <el-button link type="primary" @click="opened = row">{{ t("action.details") }}</el-button>
      </template>
    </RecordList>
    <InstanceDrawer v-if="opened" :id="opened.id" @changed="table!.reload()" @close="opened = undefined" />
  </PageFrame>
</template>
