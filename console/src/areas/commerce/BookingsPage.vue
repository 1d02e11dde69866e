<script setup lang="ts">
import { useTemplateRef } from "vue";

import { api, type Row } from "@/api/client";
import ChatLink from "@/components/ChatLink.vue";
import ContactLink from "@/components/ContactLink.vue";
import DataList from "@/components/DataList.vue";
import { confirmed, done } from "@/components/feedback";
import PageFrame from "@/components/PageFrame.vue";
import RecordList from "@/components/RecordList.vue";
import { requireUnused } from "@/components/unused";
import { t } from "@/i18n";
import { can } from "@/session";

const [slots, bookings] = [useTemplateRef("slotList"), useTemplateRef("bookingList")];

const list = (query: Row) => api.GET("/api/slots", { params: { query } });
const update = (body: never) => api.POST("/api/slots", { body: [body] });
const create = (body: never) => requireUnused(list, "code", body).then(() => update(body));
const remove = (row: Row) => api.DELETE("/api/slots/{slot_id}", { params: { path: { slot_id: row.code } } });

async function cancel(row: Row) {
  if (!(await confirmed(t("commerce.cancelBookingAsk"), t("commerce.cancelBooking")))) return;
  await api.POST("/api/bookings/{booking_id}/cancel", { params: { path: { booking_id: row.id } } });
  done();
  await Promise.all([slots.value!.reload(), bookings.value!.reload()]);
}
</script>

<template>
  <PageFrame>
    <DataList
      ref="bookingList"
      scope="commerce"
      :list="(query) => api.GET('/api/bookings', { params: { query } })"
      :columns="[{ key: 'contact_id' }, { key: 'service' }, { key: 'starts_at' }, { key: 'status' }]"
      :empty="t('commerce.no.booking')"
      :actions-width="220"
    >
      <template #cell-contact_id="{ row }"><ContactLink :row /></template>
      <template #actions="{ row }">
        <ChatLink :thread-id="row.thread_id" />
        <el-button v-if="row.status === 'booked'" link type="danger" @click="cancel(row)">
          {{ t("commerce.cancelBooking") }}
        </el-button>
      </template>
    </DataList>
    <RecordList
      ref="slotList"
      :noun="t('commerce.slot')"
      scope="commerce"
      :list
      :columns="[
        { key: 'service' },
        { key: 'code', as: 'code' },
        { key: 'starts_at' },
        { key: 'booked', text: (row) => `${row.booked} / ${row.capacity}` },
      ]"
      :empty="t('commerce.no.slot')"
      :form="{ schema: 'Slot' }"
      :edit-form="{ locked: ['code'] }"
      v-bind="can('manage', 'orders') ? { create, update, remove } : {}"
    />
  </PageFrame>
</template>
