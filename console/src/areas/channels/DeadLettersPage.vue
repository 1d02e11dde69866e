<script setup lang="ts">
import { useTemplateRef } from "vue";

import { api, got, type Row } from "@/api/client";
import { inOwnLanguage } from "@/api/wording";
import DataList from "@/components/DataList.vue";
import { confirmed, done } from "@/components/feedback";
import PageFrame from "@/components/PageFrame.vue";
import { useChannels } from "@/components/pickers";
import StatusTag from "@/components/StatusTag.vue";
import { t } from "@/i18n";
import { can } from "@/session";

const list = useTemplateRef("list");
const channels = useChannels();
const named = (row: Row) => ({ params: { path: { delivery_id: row.id } } });

async function retry(row: Row) {
  if (row.status === "unknown" && !(await confirmed(t("channels.mayRepeat"), t("action.retry")))) return;
  await api.POST("/api/deliveries/{delivery_id}/retry", named(row));
  done(t("channels.queued", { count: 1 }));
  await list.value!.reload();
}

async function discard(row: Row) {
  if (!(await confirmed(t("channels.giveUpAsk"), t("channels.giveUp")))) return;
  await api.POST("/api/deliveries/{delivery_id}/discard", named(row));
  await list.value!.reload();
}

async function retryAll() {
  const path = { channel_id: list.value!.query.channel_id };
  done(
    t("channels.queued", {
      count: (await got(api.POST("/api/channels/{channel_id}/retry", { params: { path } }))).queued,
    }),
  );
  await list.value!.reload();
}
</script>

<template>
  <PageFrame>
    <DataList
      ref="list"
      scope="delivery"
      :empty="t('channels.allDelivered')"
      :list="(query) => api.GET('/api/dead-letters', { params: { query } })"
      :filters="can('manage', 'channels') ? [{ key: 'channel_id', options: channels.options.value }] : []"
      :columns="[
        { key: 'queued_at' },
        { key: 'channel_name' },
        { key: 'contact_id' },
        { key: 'text', minWidth: 190 },
        { key: 'status', width: 150 },
        { key: 'reason', text: (row) => inOwnLanguage(row.reason) ?? '', minWidth: 150 },
      ]"
      :actions-width="150"
    >
      <template v-if="can('manage', 'channels')" #toolbar>
        <el-button v-if="list?.query.channel_id" type="primary" @click="retryAll">{{
          t("channels.retryAll")
        }}</el-button>
      </template>
      <template #cell-contact_id="{ row }">
        <RouterLink :to="{ name: 'inbox', params: { threadId: row.thread_id ?? '' } }">{{
          row.contact_name ?? row.contact_id
        }}</RouterLink>
      </template>
      <template #cell-status="{ row }"><StatusTag :value="row.status" field="delivery" /></template>
      <template #actions="{ row }">
        <el-button link type="primary" @click="retry(row)">{{ t("action.retry") }}</el-button>
        <el-button link type="danger" @click="discard(row)">{{ t("channels.giveUp") }}</el-button>
      </template>
    </DataList>
  </PageFrame>
</template>
