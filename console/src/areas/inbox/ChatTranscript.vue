<script setup lang="ts">
import { api, download, got, type Page, type Row } from "@/api/client";
import { inOwnLanguage } from "@/api/wording";
import { useChanges, useGrowing } from "@/areas/inbox/live";
import { useLoaded } from "@/components/feedback";
import { moment } from "@/components/format";
import StatusTag from "@/components/StatusTag.vue";
import { t } from "@/i18n";
import { can } from "@/session";

const { threadId } = defineProps<{ threadId: string }>();
const path = { thread_id: threadId };

const { items, next, loading, error, more, reload } = useGrowing(
  (query) => api.GET("/api/threads/{thread_id}/messages", { params: { path, query } }),
  50,
);
const UNSENT: ("dead" | "unknown" | "cancelled" | "todo")[] = ["dead", "unknown", "cancelled", "todo"];
const extras = useLoaded(async () => {
  if (!can("use", "channels")) return undefined;
  const [files, unsent] = await Promise.all([
    got<Page>(api.GET("/api/threads/{thread_id}/media", { params: { path } })),
    got<Page>(api.GET("/api/deliveries", { params: { query: { ...path, status: UNSENT } } })),
  ]);
  return { files: files.items, unsent: unsent.items };
});
useChanges(() => Promise.all([reload(), extras.reload()]), threadId);

const of = (kind: "files" | "unsent", message: Row) =>
  extras.data.value?.[kind].filter((each) => each.message_id === message.id);
</script>

<template>
  <div class="scroller">
    <div class="messages">
      <el-button v-if="next" text :loading @click="more">{{ t("inbox.earlier") }}</el-button>
      <div class="messages" role="log">
        <article v-for="message in items?.toReversed()" :key="message.id" :class="message.author">
          <div class="bubble text">{{ message.content }}</div>
          <div class="row muted">
            {{ message.author === "customer" ? "" : `${t(`inbox.author.${message.author}`)} ·` }}
            {{ moment(message.created_at) }}
            <el-button
              v-for="file in of('files', message)"
              :key="file.id"
              link
              type="primary"
              @click="download(`/api/threads/${threadId}/media/${file.id}`, file.name ?? file.kind)"
            >
              {{ file.name ?? t("inbox.download") }}
            </el-button>
            <StatusTag
              v-for="each in of('unsent', message)"
              :key="each.id"
              :value="each.status"
              field="delivery"
              :title="inOwnLanguage(each.reason)"
              size="small"
            />
          </div>
        </article>
      </div>
      <el-alert v-if="error" :title="error" type="error" :closable="false" />
      <slot />
    </div>
  </div>
</template>

<style scoped>
/* Reversed, so that it stays at the end as messages come, unless the reader has scrolled up. */
.scroller {
  display: flex;
  flex: 1;
  flex-direction: column-reverse;
  min-height: 0;
  padding: 16px;
  overflow-y: auto;
}

.messages {
  display: flex;
  flex-direction: column;
  gap: 10px;
}

article {
  display: flex;
  flex-direction: column;
  align-items: flex-end;
  gap: 2px;
}

.bubble {
  max-width: min(82%, 620px);
  padding: 8px 12px;
  border-radius: 12px 12px 4px;
  background: #e6eaf4;
}

.staff .bubble {
  background: var(--el-color-primary);
  color: #fff;
}

.customer {
  align-items: flex-start;
}

.customer .bubble {
  border: 1px solid var(--line);
  border-radius: 12px 12px 12px 4px;
  background: #fff;
}

.muted {
  font-size: 11px;
}
</style>
