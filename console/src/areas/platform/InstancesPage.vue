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
      :list="(query) => api.GET('/api/platform/instances', { params: { query } })"
      :filters="[
        { key: 'tenant_id', options: tenants },
        { key: 'status', options: ['running', 'paused', 'completed', 'terminated'] },
      ]"
      :columns="[
        { key: 'tenant' },
        { key: 'workflow', text: (row) => `${row.workflow} v${row.version}`, minWidth: 160 },
        { key: 'contact_id' },
        { key: 'status' },
        { key: 'node' },
        { key: 'created_at' },
        { key: 'updated_at' },
      ]"
      :empty="t('instances.empty')"
    />
  </PageFrame>
</template>
