<!-- The chats or orders behind a figure. -->
<script setup lang="ts">
import { api, type Row } from "@/api/client";
import { useChannelNames } from "@/components/channelNames";
import ChatLink from "@/components/ChatLink.vue";
import ContactLink from "@/components/ContactLink.vue";
import DataList from "@/components/DataList.vue";
import { NOTHING } from "@/components/format";
import type { Column } from "@/components/lists";
import { valueLabel } from "@/i18n";

export type Behind = { title: string; kind: "chats" | "orders"; query: Row };

defineProps<{ behind: Behind }>();
defineEmits<{ close: [] }>();

const channelName = useChannelNames();

function outcomeOf({ facts }: Row): string {
  const fact = Object.keys(facts).find((each) => each.startsWith("outcome:"));
  return fact ? valueLabel(fact.split(":")[1], "conversation") : NOTHING;
}

const COLUMNS: Record<Behind["kind"], Column[]> = {
  chats: [
    { key: "contact_id", minWidth: 170 },
    { key: "day" },
    { key: "channel", text: (row) => channelName(row.channel) },
    { key: "outcome", text: outcomeOf },
    { key: "last_message", text: (row) => row.last_message?.content, minWidth: 240 },
  ],
  orders: [
    { key: "order_no", minWidth: 150 },
    { key: "contact_id", minWidth: 170 },
    { key: "seller", minWidth: 150 },
    { key: "amount", as: "money" },
    { key: "placed_at" },
  ],
};
</script>

<template>
  <el-drawer model-value :title="behind.title" size="1000" @close="$emit('close')">
    <DataList
      scope="dashboard"
      :list="(query) => api.GET(`/api/dashboard/${behind.kind}`, { params: { query: { ...query, ...behind.query } } })"
      :columns="COLUMNS[behind.kind]"
      :actions-width="110"
    >
      <template #cell-contact_id="{ row }"><ContactLink :row /></template>
      <template #cell-order_no="{ row }">
        <RouterLink :to="{ name: 'orders', query: { number: row.order_no } }">{{ row.order_no }}</RouterLink>
      </template>
      <template #actions="{ row }"><ChatLink :thread-id="row.thread_id" /></template>
    </DataList>
  </el-drawer>
</template>
