<script setup lang="ts">
import { api } from "@/api/client";
import { useChannelNames } from "@/components/channelNames";
import ContactLink from "@/components/ContactLink.vue";
import DataList from "@/components/DataList.vue";
import { t } from "@/i18n";

defineProps<{ contactId?: string }>();
const channelName = useChannelNames();
</script>

<template>
  <DataList
    scope="customers"
    :list="(query) => api.GET('/api/outbox', { params: { query: { ...query, contact_id: contactId } } })"
    :columns="[
      ...(contactId ? [] : [{ key: 'contact_id', minWidth: 150 }]),
      { key: 'text', minWidth: 240 },
      { key: 'channel', text: (row) => channelName(row.channel) },
      { key: 'purpose', as: 'value' },
      { key: 'status' },
      { key: 'due_at' },
    ]"
    :empty="t('customers.nothingSent')"
  >
    <template #cell-contact_id="{ row }"><ContactLink :row /></template>
  </DataList>
</template>
