<script setup lang="ts">
import { api } from "@/api/client";
import DataList from "@/components/DataList.vue";
import PageFrame from "@/components/PageFrame.vue";
import { t, valueLabel } from "@/i18n";

import ChatLink from "./ChatLink.vue";
</script>

<template>
  <PageFrame>
    <DataList
      scope="compliance"
      :list="(query) => api.GET('/api/compliance/hits', { params: { query } })"
      :columns="[
        { key: 'at', as: 'time', width: 175 },
        { key: 'found' },
        { key: 'action', text: (row) => valueLabel(row.action, 'hit') },
        { key: 'list', text: (row) => [valueLabel(row.list, 'list'), row.rule].filter(Boolean).join(' · ') },
        { key: 'text', minWidth: 320 },
      ]"
      :empty="t('compliance.noHits')"
      :actions-width="90"
    >
      <template #actions="{ row }"><ChatLink :thread-id="row.thread_id" /></template>
    </DataList>
  </PageFrame>
</template>
