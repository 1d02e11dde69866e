<script setup lang="ts">
import { api, type Row } from "@/api/client";
import DataList from "@/components/DataList.vue";
import { done, useAction } from "@/components/feedback";
import { t } from "@/i18n";

const emit = defineEmits<{ recorded: []; close: [] }>();

const { busy, run } = useAction(async ({ thread_id }: Row) => {
  await api.POST("/api/scenarios/from-thread/{thread_id}", { params: { path: { thread_id } }, body: {} });
  done();
  emit("recorded");
  emit("close");
});
</script>

<template>
  <el-dialog model-value :title="t('improve.fromChat')" width="860" top="6vh" append-to-body @close="emit('close')">
    <p class="muted">{{ t("improve.fromChatAbout") }}</p>
    <DataList
      scope="scenario"
      :list="(query) => api.GET('/api/inbox/chats', { params: { query } })"
      :filters="[{ key: 'q' }]"
      :columns="[
        { key: 'contact_id', text: (row) => row.contact_name ?? row.contact_id },
        { key: 'last_message', text: (row) => (row.match ?? row.last_message)?.content, minWidth: 280 },
        { key: 'updated_at' },
      ]"
      :actions-width="90"
    >
      <template #actions="{ row }">
        <el-button link type="primary" :disabled="busy" @click="run(row)">{{ t("improve.use") }}</el-button>
      </template>
    </DataList>
  </el-dialog>
</template>
