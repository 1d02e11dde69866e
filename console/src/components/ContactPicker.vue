<!-- Finds a contact by name or phone. Its value is the contact's id. -->
<script setup lang="ts">
import { api, got, type Page, type Row } from "@/api/client";
import { useLoaded } from "@/components/feedback";

const { except } = defineProps<{ except?: string; schema?: Row }>();
const chosen = defineModel<string>();

const named = (row: Row) => [row.name, row.phone, row.id].filter(Boolean).join(" · ");

let q = "";
const { data: options, reload } = useLoaded(async () => {
  const { items } = await got<Page>(api.GET("/api/contacts", { params: { query: { q, limit: 20 } } }));
  return items.filter((row) => row.id !== except).map((row) => ({ value: row.id, label: named(row) }));
});

function find(typed: string) {
  q = typed;
  return reload();
}
</script>

<template>
  <el-select v-model="chosen" :options :remote-method="find" filterable remote remote-show-suffix />
</template>
