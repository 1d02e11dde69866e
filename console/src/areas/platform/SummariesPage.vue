<script setup lang="ts">
import { api } from "@/api/client";
import DataList from "@/components/DataList.vue";
import PageFrame from "@/components/PageFrame.vue";
import { t } from "@/i18n";

import { scope, useTenants } from "./shared";

const tenants = useTenants().options;
</script>

<template>
  <PageFrame>
    <DataList
      :scope
      :list="(query) => api.GET('/api/platform/summaries', { params: { query } })"
      :filters="[{ key: 'tenant_id', options: tenants }]"
      :columns="[{ key: 'tenant' }, { key: 'contact_id' }, { key: 'summary', minWidth: 420 }, { key: 'heard_at' }]"
      :empty="t('platform.noSummaries')"
    >
      <template #cell-summary="{ row }">
        <span class="text">{{ row.summary }}</span>
      </template>
    </DataList>
  </PageFrame>
</template>
