<script setup lang="ts">
import { ref, useTemplateRef } from "vue";

import { api, ApiError, type Row } from "@/api/client";
import { inOwnLanguage } from "@/api/wording";
import AddChannel from "@/areas/channels/AddChannel.vue";
import ChannelForm from "@/areas/channels/ChannelForm.vue";
import ChannelSetup from "@/areas/channels/ChannelSetup.vue";
import { useChannelTypes } from "@/areas/channels/types";
import DataList from "@/components/DataList.vue";
import { confirmed, done } from "@/components/feedback";
import PageFrame from "@/components/PageFrame.vue";
import { useWorkflows } from "@/components/pickers";
import StatusTag from "@/components/StatusTag.vue";
import { t } from "@/i18n";
import { isAdmin } from "@/session";

const list = useTemplateRef("list");
const [{ typeOf, nameOf }, workflows] = [useChannelTypes(), useWorkflows()];
const [editing, connecting] = [ref<Row>(), ref<Row>()];

async function remove({ id, name }: Row) {
  const call = (discard: boolean) =>
    api.DELETE("/api/channels/{channel_id}", { params: { path: { channel_id: id }, query: { discard } } });
  if (!(await confirmed(t("channels.deleteAsk", { name }), t("action.delete")))) return;
  try {
    await call(false);
  } catch (error) {
    if (!(error instanceof ApiError && error.status === 409)) throw error;
    if (!(await confirmed(t("channels.discardAsk"), t("channels.discardAndDelete")))) return;
    await call(true);
  }
  done(t("common.deleted"));
  await list.value!.reload();
}
</script>

<template>
  <PageFrame>
    <DataList
      ref="list"
      scope="channel"
      :empty="t('channels.none')"
      :list="(query) => api.GET('/api/channels', { params: { query } })"
      :columns="[
        { key: 'name' },
        { key: 'type', minWidth: 170 },
        { key: 'assistant_id', text: (row) => workflows.nameOf(row.assistant_id) },
        { key: 'status' },
      ]"
      :actions-width="200"
    >
      <template #cell-type="{ row }">
        {{ nameOf(row.type) }}
        <el-tag v-if="(typeOf(row.type)?.way ?? 'native') !== 'native'" type="warning" size="small">{{
          t(`channels.way.${typeOf(row.type)!.way}`)
        }}</el-tag>
      </template>
      <template #cell-status="{ row }">
        <StatusTag :value="!row.enabled ? 'paused' : row.problem ? 'error' : 'active'" field="channelState" />
        <div class="muted">{{ inOwnLanguage(row.problem) }}</div>
      </template>
      <template #actions="{ row }">
        <el-button link type="primary" @click="connecting = row">{{ t("channels.connect") }}</el-button>
        <el-button link type="primary" :disabled="!typeOf(row.type)" @click="editing = row">{{
          t("action.edit")
        }}</el-button>
        <el-button v-if="isAdmin()" link type="danger" @click="remove(row)">{{ t("action.delete") }}</el-button>
      </template>
    </DataList>
    <section v-if="isAdmin()" class="card">
      <h2>{{ t("channels.add") }}</h2>
      <AddChannel @added="list?.reload()" />
    </section>
    <ChannelForm
      v-if="editing"
      :type="typeOf(editing.type)!"
      :channel="editing"
      @saved="list?.reload()"
      @close="editing = undefined"
    />
    <ChannelSetup v-if="connecting" :channel="connecting" @close="connecting = undefined" />
  </PageFrame>
</template>
