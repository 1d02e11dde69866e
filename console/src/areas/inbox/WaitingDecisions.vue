<!-- A thread's replies that pilot mode holds, and the approvals that its workflows wait for. -->
<script setup lang="ts">
import { reactive } from "vue";

import { api, got, type Page, type Row } from "@/api/client";
import { useChanges } from "@/areas/inbox/live";
import { useAction, useLoaded } from "@/components/feedback";
import { t } from "@/i18n";

const { threadId } = defineProps<{ threadId: string }>();
const params = { query: { thread_id: threadId, status: "pending" } } as const;
const typed = reactive<Record<string, string>>({});

const { data, reload } = useLoaded(async () => {
  const [held, approvals] = await Promise.all([
    got<Page>(api.GET("/api/held-replies", { params })),
    got<Page>(api.GET("/api/approvals", { params })),
  ]);
  return { held: held.items.toReversed(), approvals: approvals.items.toReversed() };
});
const changed = useChanges(reload, threadId);

const { busy, run } = useAction((call: () => Promise<unknown>) => call().finally(changed));

const ofReply = (reply: Row) => ({ path: { reply_id: reply.id } });
const reject = (reply: Row) => api.POST("/api/held-replies/{reply_id}/reject", { params: ofReply(reply) });
const approve = (reply: Row) =>
  api.POST("/api/held-replies/{reply_id}/approve", {
    params: ofReply(reply),
    body: { text: typed[reply.id] === reply.text ? undefined : typed[reply.id] },
  });
const decide = ({ id }: Row, approved: boolean) =>
  api.POST("/api/approvals/{approval_id}/decide", {
    params: { path: { approval_id: id } },
    body: { approved, note: typed[id] || undefined },
  });
</script>

<template>
  <section v-for="reply in data?.held" :key="reply.id">
    <strong>{{ t("inbox.heldReply") }}</strong>
    <span v-if="reply.address" class="muted">{{ [reply.address, reply.subject].filter(Boolean).join(" · ") }}</span>
    <el-input
      :model-value="typed[reply.id] ?? reply.text"
      type="textarea"
      autosize
      :aria-label="t('inbox.heldReply')"
      @update:model-value="typed[reply.id] = $event"
    />
    <div class="row">
      <el-button :disabled="busy" @click="run(() => reject(reply))">{{ t("inbox.reject") }}</el-button>
      <el-button type="primary" :disabled="busy || typed[reply.id]?.trim() === ''" @click="run(() => approve(reply))">{{
        t("inbox.approveAndSend")
      }}</el-button>
    </div>
  </section>
  <section v-for="approval in data?.approvals" :key="approval.id">
    <strong>{{ t("inbox.approval") }}</strong>
    <div class="text">{{ approval.question }}</div>
    <el-input
      v-model="typed[approval.id]"
      :placeholder="t('field.note')"
      :aria-label="t('field.note')"
      maxlength="2000"
    />
    <div class="row">
      <el-button :disabled="busy" @click="run(() => decide(approval, false))">{{ t("inbox.reject") }}</el-button>
      <el-button type="primary" :disabled="busy" @click="run(() => decide(approval, true))">{{
        t("inbox.approve")
      }}</el-button>
    </div>
  </section>
</template>

<style scoped>
section {
  display: grid;
  gap: 8px;
  padding: 12px;
  border: 1px dashed var(--el-color-warning);
  border-radius: 10px;
  background: #fffaf0;
}

.row {
  justify-content: flex-end;
}
</style>
