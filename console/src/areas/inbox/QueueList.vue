<!-- Tickets, chats, to-dos or things to approve: each is a contact, a line of text and a way to their chat. -->
<script setup lang="ts">
import { onScopeDispose, ref } from "vue";
import { RouterLink } from "vue-router";

import { api, type Row } from "@/api/client";
import ContactAvatar from "@/areas/inbox/ContactAvatar.vue";
import { useChanges, useGrowing } from "@/areas/inbox/live";
import TicketTags from "@/areas/inbox/TicketTags.vue";
import TodoActions from "@/areas/inbox/TodoActions.vue";
import { ago } from "@/components/format";
import { t } from "@/i18n";

const { view, list } = defineProps<{ view: string; list: (query: Row) => Promise<{ data?: unknown }> }>();

const { items, next, loading, error, more, reload } = useGrowing(list, 30);
const changed = useChanges(() => view !== "found" && reload());

// The assistant's own chats send no event, and "2 min ago" grows old.
const minute = ref(0);
const timer = setInterval(() => (view === "chats" ? reload() : minute.value++), 30_000);
onScopeDispose(() => clearInterval(timer));

const isTicket = ["all", "mine", "unassigned"].includes(view);
const nameOf = (row: Row): string => row.contact_name ?? row.contact_id;
const said = (row: Row): Row | undefined => row.match ?? row.last_message;
const timeOf = (row: Row): string => (view === "todos" ? row.due_at : (said(row) ?? row).created_at) ?? row.updated_at;
const textOf = (row: Row): string =>
  (isTicket && !row.answered_at ? row.summary : said(row)?.content) || (row.text ?? row.question ?? row.reason);

async function close(row: Row) {
  await api.POST("/api/tickets/{ticket_id}/close", { params: { path: { ticket_id: row.id } } });
  changed();
}
</script>

<template>
  <div class="list" :aria-busy="loading" :data-minute="minute">
    <el-alert v-if="error" :title="error" type="error" :closable="false">
      <el-button link type="primary" @click="reload">{{ t("action.retry") }}</el-button>
    </el-alert>
    <component
      :is="row.thread_id ? RouterLink : 'div'"
      v-for="row in items"
      :key="row.id ?? row.thread_id"
      :to="row.thread_id ? { name: 'inbox', params: { threadId: row.thread_id } } : undefined"
      class="item"
      :class="{ waiting: isTicket && (!row.answered_at || said(row)?.author === 'customer') }"
    >
      <ContactAvatar :name="nameOf(row)" />
      <div class="grow">
        <div class="top">
          <strong class="grow">{{ nameOf(row) }}</strong>
          <time class="muted">{{ ago(timeOf(row)) }}</time>
        </div>
        <p :class="{ text: view === 'todos' }">{{ textOf(row) }}</p>
        <div v-if="isTicket" class="row">
          <TicketTags :ticket="row" />
          <el-button v-if="!row.thread_id" link type="primary" @click="close(row)">{{
            t("inbox.closeTicket")
          }}</el-button>
        </div>
        <TodoActions v-else-if="view === 'todos'" :todo="row" />
        <el-tag v-else-if="row.ticket_id" type="warning" size="small" disable-transitions>{{
          t("inbox.withStaff")
        }}</el-tag>
      </div>
    </component>
    <el-skeleton v-if="loading && (!items || view === 'found')" :rows="2" animated />
    <el-empty v-else-if="items && !items.length" :description="t(`inbox.empty.${view}`)" :image-size="64" />
    <el-button v-else-if="next" text :loading @click="more">{{ t("inbox.more") }}</el-button>
  </div>
</template>

<style scoped>
.list {
  flex: 1;
  overflow-y: auto;
}

.list > .el-button,
.el-skeleton {
  width: 100%;
  padding: 16px;
}

.item {
  display: flex;
  gap: 10px;
  padding: 12px 14px;
  border-bottom: 1px solid var(--line);
  color: inherit;
}

a:hover {
  background: var(--ground);
}

.item.router-link-exact-active {
  background: var(--el-color-primary-light-9);
  box-shadow: inset 3px 0 var(--el-color-primary);
}

.top {
  display: flex;
  align-items: baseline;
  gap: 8px;
}

strong,
p:not(.text) {
  overflow: hidden;
  text-overflow: ellipsis;
  white-space: nowrap;
}

time {
  font-size: 12px;
}

p {
  margin: 0 0 4px;
  color: var(--el-text-color-secondary);
  font-size: 13px;
}

.waiting p {
  color: inherit;
}

.waiting time::after {
  display: inline-block;
  width: 7px;
  height: 7px;
  margin-left: 6px;
  border-radius: 50%;
  background: var(--el-color-primary);
  content: "";
}

.row {
  gap: 4px;
}
</style>
