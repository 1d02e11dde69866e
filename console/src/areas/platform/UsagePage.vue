<script setup lang="ts">
import { computed, ref, useTemplateRef } from "vue";

import { api, download, got, type Row } from "@/api/client";
import DataList from "@/components/DataList.vue";
import { count, recentMonths } from "@/components/format";
import type { Column } from "@/components/lists";
import PageFrame from "@/components/PageFrame.vue";
import { t, valueLabel } from "@/i18n";

import FigureRow from "./FigureRow.vue";
import { scope, useTenants } from "./shared";

const HEADS: Record<string, Column[]> = {
  tenant: [{ key: "tenant", minWidth: 160 }],
  day: [{ key: "day" }],
  model: [{ key: "model", minWidth: 160 }],
  scene: [{ key: "scene", as: "value" }],
  instance: [{ key: "tenant" }, { key: "contact_id" }],
};
const SUMS = ["requests", "input_tokens", "output_tokens"];

const months = recentMonths();
const groupings = Object.keys(HEADS).map((value) => ({ value, label: valueLabel(value, "usageBy") }));

const [tenants, table] = [useTenants().options, useTemplateRef("table")];
const [total, by] = [ref<Row>(), ref("tenant")];
const month = computed((): string => table.value?.query.month ?? months[0]);

const tokens = (row: Row): number => row.input_tokens + row.output_tokens;
const cost = (row: Row) =>
  new Intl.NumberFormat("en", { minimumFractionDigits: 2, maximumFractionDigits: 4 }).format(row.cost);

async function list({ month, tenant_id, by: wanted = "tenant" }: Row) {
  const found = await got(api.GET("/api/platform/usage", { params: { query: { month, tenant_id, by: wanted } } }));
  [total.value, by.value] = [found.total, wanted];
  return { data: found.lines };
}

function exportStatement(row: Row) {
  return download(`/api/tenants/${row.tenant_id}/statement?month=${month.value}`, `${row.tenant} ${month.value}.csv`);
}
</script>

<template>
  <PageFrame>
    <FigureRow
      v-if="total"
      :figures="{ ...Object.fromEntries(SUMS.map((key) => [key, count(total![key])])), cost: cost(total) }"
    />
    <DataList
      ref="table"
      :scope
      :list
      :filters="[
        { key: 'month', options: months, initial: months[0] },
        { key: 'by', options: groupings, initial: 'tenant' },
        { key: 'tenant_id', options: tenants },
      ]"
      :columns="[
        ...HEADS[by],
        { key: 'share', minWidth: 170 },
        ...SUMS.map((key): Column => ({ key, as: 'count', minWidth: 125 })),
        { key: 'cost', as: 'count', text: cost },
      ]"
      :empty="t('platform.noUsage')"
      :actions-width="160"
    >
      <template #cell-share="{ row }">
        <el-progress :percentage="Math.round((100 * tokens(row)) / (tokens(total!) || 1))" />
      </template>
      <template v-if="by === 'tenant'" #actions="{ row }">
        <el-button link type="primary" @click="exportStatement(row)">{{ t("platform.statement") }}</el-button>
      </template>
    </DataList>
  </PageFrame>
</template>
