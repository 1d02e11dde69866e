<!-- All orders, or one contact's. Each opens with what staff can do to it. -->
<script setup lang="ts">
import { computed, ref, useTemplateRef } from "vue";

import { api, type Row } from "@/api/client";
import ContactLink from "@/components/ContactLink.vue";
import DataList from "@/components/DataList.vue";
import ImportButton from "@/components/ImportButton.vue";
import type { Column } from "@/components/lists";
import StatusTag from "@/components/StatusTag.vue";
import { t } from "@/i18n";

import OrderDrawer from "./OrderDrawer.vue";

const STATUSES = ["unpaid", "deposit_paid", "paid", "shipped", "delivered", "cancelled", "expired", "refunded"];

const { contactId } = defineProps<{ contactId?: string }>();
const [table, opened] = [useTemplateRef("table"), ref<Row>()];

const columns = computed((): Column[] => [
  { key: "order_no", minWidth: 160 },
  ...(contactId ? [] : [{ key: "contact_id", minWidth: 180 }]),
  {
    key: "items",
    minWidth: 170,
    text: (row) => row.items.map((item: Row) => `${item.name} × ${item.quantity}`).join("\n"),
  },
  { key: "total", as: "money" },
  { key: "status" },
  { key: "placed_at" },
]);
</script>

<template>
  <DataList
    ref="table"
    scope="commerce"
    :list="(query) => api.GET('/api/orders', { params: { query: { ...query, contact_id: contactId } } })"
    :filters="contactId ? [] : [{ key: 'number' }, { key: 'status', options: STATUSES }]"
    :columns
    :empty="t('commerce.no.order')"
  >
    <template v-if="!contactId" #toolbar><ImportButton kind="orders" @imported="table!.reload()" /></template>
    <template #cell-order_no="{ row }">
      <el-button link type="primary" @click="opened = row">{{ row.order_no }}</el-button>
    </template>
    <template #cell-contact_id="{ row }"><ContactLink :row /></template>
    <template #cell-status="{ row }">
      <StatusTag :value="row.status" />
      <div v-if="row.unconfirmed && STATUSES.slice(0, 3).includes(row.status)" class="muted">
        {{ t("commerce.unconfirmed") }}
      </div>
    </template>
  </DataList>
  <OrderDrawer v-if="opened" :listed="opened" @changed="table!.reload()" @close="opened = undefined" />
</template>
