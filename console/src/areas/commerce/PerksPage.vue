<script setup lang="ts">
import { api, type Row } from "@/api/client";
import { count, money, NOTHING } from "@/components/format";
import type { Column } from "@/components/lists";
import PageFrame from "@/components/PageFrame.vue";
import RecordList from "@/components/RecordList.vue";
import { requireUnused } from "@/components/unused";
import { t } from "@/i18n";
import { can } from "@/session";

const saving: Column = {
  key: "saving",
  text: (row) => (row.amount_off ? money(row.amount_off, row.currency) : `${Number(row.percent_off)}%`),
};
const terms: Column[] = [
  { key: "minimum_spend", as: "money", minWidth: 140 },
  {
    key: "valid",
    minWidth: 200,
    text: ({ valid_from: from, valid_until: until }) => (from || until ? `${from ?? "…"} – ${until ?? "…"}` : NOTHING),
  },
  {
    key: "given",
    text: (row) => `${count(row.given)} / ${row.stock == null ? t("commerce.unlimited") : count(row.stock)}`,
  },
];

function kind(name: "coupons" | "gifts", schema: string, own: Column[], remove: (row: Row) => Promise<unknown>) {
  const list = (query: Row) => api.GET(`/api/${name}`, { params: { query } });
  const update = (body: never) => api.POST(`/api/${name}`, { body: [body] });
  const create = (body: never) => requireUnused(list, "code", body).then(() => update(body));
  const columns: Column[] = [{ key: "name", minWidth: 160 }, { key: "code", as: "code" }, ...own, ...terms];
  return { list, columns, form: { schema }, ...(can("manage", "catalogue") && { create, update, remove }) };
}

const KINDS = {
  coupon: kind("coupons", "Coupon", [saving], ({ code }) =>
    api.DELETE("/api/coupons/{coupon_id}", { params: { path: { coupon_id: code } } }),
  ),
  gift: kind("gifts", "Gift", [], ({ code }) =>
    api.DELETE("/api/gifts/{gift_id}", { params: { path: { gift_id: code } } }),
  ),
};
</script>

<template>
  <PageFrame>
    <RecordList
      v-for="(props, name) in KINDS"
      :key="name"
      v-bind="props"
      :noun="t(`commerce.${name}`)"
      :empty="t(`commerce.no.${name}`)"
      scope="commerce"
      :edit-form="{ locked: ['code'] }"
    />
  </PageFrame>
</template>
