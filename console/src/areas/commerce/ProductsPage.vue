<script setup lang="ts">
import { ref, useTemplateRef } from "vue";

import { api, got, type Row } from "@/api/client";
import DataList from "@/components/DataList.vue";
import { count, money } from "@/components/format";
import ImportButton from "@/components/ImportButton.vue";
import PageFrame from "@/components/PageFrame.vue";
import RecordList from "@/components/RecordList.vue";
import { requireUnused } from "@/components/unused";
import { t, valueLabel } from "@/i18n";
import { can } from "@/session";

const FARES = ["adult", "child", "infant", "senior"];
const fields = {
  variants: { schema: { default: [{ code: "standard", prices: { adult: "" } }] } },
  prices: { schema: { propertyNames: { enum: FARES } } },
};

const [table, opened, outdated] = [useTemplateRef("table"), ref<Row>(), ref<Row[]>([])];
const list = (query: Row) => api.GET("/api/products", { params: { query } });

async function update(body: never) {
  outdated.value = (await got(api.POST("/api/products", { body: [body] }))).outdated;
}

async function create(body: Row) {
  await requireUnused((query) => list({ ...query, q: body.sku }), "sku", body);
  await update(body as never);
}

const remove = (row: Row) => api.DELETE("/api/products/{product_id}", { params: { path: { product_id: row.sku } } });

function priceRange({ variants, currency }: Row): string {
  const prices: string[] = variants.map((each: Row) => each.prices.adult).sort((a: string, b: string) => +a - +b);
  return [...new Set([prices[0], prices.at(-1)].map((price) => money(price, currency)))].join(" – ");
}

const fares = (variant: Row) =>
  Object.entries<string>(variant.prices)
    .map(([fare, price]) => `${valueLabel(fare, "prices")} ${money(price, opened.value!.currency)}`)
    .join(" · ");
const left = (variant: Row) =>
  variant.stock == null ? t("commerce.unlimited") : count(opened.value!.left[variant.code]);
</script>

<template>
  <PageFrame>
    <el-alert v-if="outdated.length" :title="t('commerce.outdated')" type="warning" @close="outdated = []">
      <div v-for="(entry, place) in outdated" :key="place">{{ entry.title }} ({{ entry.old_price }})</div>
    </el-alert>
    <RecordList
      ref="table"
      :noun="t('commerce.product')"
      scope="commerce"
      :list
      :filters="[{ key: 'q', label: t('commerce.nameOrCode') }]"
      :columns="[
        { key: 'name', minWidth: 180 },
        { key: 'sku', as: 'code', minWidth: 130 },
        { key: 'price', text: priceRange, minWidth: 160 },
        { key: 'variants' },
        { key: 'description', minWidth: 260 },
      ]"
      :empty="t('commerce.noProducts')"
      :form="{ schema: 'Product', fields }"
      :edit-form="{ locked: ['sku'] }"
      v-bind="can('manage', 'catalogue') ? { create, update, remove } : {}"
    >
      <template #toolbar><ImportButton kind="products" @imported="table!.reload()" /></template>
      <template #cell-variants="{ row }">
        <el-button link type="primary" @click="opened = row">{{
          t("commerce.variants", row.variants.length)
        }}</el-button>
      </template>
    </RecordList>
    <el-drawer v-if="opened" model-value :title="opened.name" size="760" @close="opened = undefined">
      <DataList
        scope="commerce"
        :list="async () => ({ data: opened!.variants })"
        :columns="[
          { key: 'name', text: (row) => row.name ?? row.code },
          { key: 'date' },
          { key: 'prices', text: fares, minWidth: 240 },
          { key: 'left', text: left },
        ]"
      />
    </el-drawer>
  </PageFrame>
</template>
