<script setup lang="ts">
import { api, got, type Page, type Row } from "@/api/client";
import DataList from "@/components/DataList.vue";
import PageFrame from "@/components/PageFrame.vue";
import { t, valueLabel } from "@/i18n";

import { scope } from "./shared";

const GROUPS = ["flow", "talk", "customer", "commerce", "people", "data"];

async function list({ group, q = "" }: Row) {
  const words = ({ type }: Row) => `${type} ${valueLabel(type, "type")} ${t(`nodeType.${type}`)}`.toLowerCase();
  const { items } = await got<Page>(api.GET("/api/node-types"));
  return { data: items.filter((each) => (!group || each.group === group) && words(each).includes(q.toLowerCase())) };
}

const joined = (key: string, field: string) => ({
  key,
  minWidth: 170,
  text: (row: Row) => row[key].map((each: string) => valueLabel(each, field)).join(" · "),
});
</script>

<template>
  <PageFrame>
    <DataList
      :scope
      :list
      :filters="[{ key: 'q' }, { key: 'group', options: GROUPS }]"
      :columns="[
        { key: 'type', minWidth: 260 },
        { key: 'group', as: 'value' },
        joined('exits', 'exit'),
        joined('setbacks', 'exit'),
        { key: 'is_action', width: 80 },
        joined('needs', 'need'),
      ]"
    >
      <template #cell-type="{ row }">
        {{ valueLabel(row.type, "type") }} <code class="muted">{{ row.type }}</code>
        <div class="muted">{{ t(`nodeType.${row.type}`) }}</div>
      </template>
    </DataList>
  </PageFrame>
</template>
