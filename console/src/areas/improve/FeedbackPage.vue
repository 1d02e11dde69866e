<script setup lang="ts">
import { api } from "@/api/client";
import ChatLink from "@/components/ChatLink.vue";
import DataList from "@/components/DataList.vue";
import PageFrame from "@/components/PageFrame.vue";
import { t, valueLabel } from "@/i18n";

import { optionsOf } from "./shared";
</script>

<template>
  <PageFrame>
    <DataList
      scope="feedback"
      :list="(query) => api.GET('/api/learning/feedback', { params: { query } })"
      :filters="[{ key: 'rating', options: optionsOf('rating', ['up', 'down']) }]"
      :columns="[
        { key: 'at', as: 'time', width: 175 },
        { key: 'rating', width: 130 },
        { key: 'text', minWidth: 280 },
        { key: 'comment', minWidth: 200 },
      ]"
      :empty="t('improve.noFeedback')"
    >
      <template #cell-rating="{ row }">
        <el-tag :type="row.rating === 'up' ? 'success' : 'danger'">{{ valueLabel(row.rating, "rating") }}</el-tag>
      </template>
      <template #actions="{ row }"><ChatLink :thread-id="row.thread_id" /></template>
    </DataList>
  </PageFrame>
</template>
