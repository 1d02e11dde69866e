<script setup lang="ts">
import { Search } from "@element-plus/icons-vue";
import { computed, ref, watch } from "vue";

import { api, got, type Row } from "@/api/client";
import { useChanges } from "@/areas/inbox/live";
import QueueList from "@/areas/inbox/QueueList.vue";
import { useLoaded } from "@/components/feedback";
import { t } from "@/i18n";
import { loadMe, me } from "@/session";

const TYPING_MS = 300;

const tickets = (view: "mine" | "unassigned" | "all") => (query: Row) =>
  api.GET("/api/inbox", { params: { query: { ...query, view } } });
const chats = (query: Row) => api.GET("/api/inbox/chats", { params: { query: { ...query, q: q.value || undefined } } });
const LISTS: Record<string, (query: Row) => Promise<{ data?: unknown }>> = {
  mine: tickets("mine"),
  unassigned: tickets("unassigned"),
  all: tickets("all"),
  chats,
  found: chats,
  todos: (query) => api.GET("/api/todos", { params: { query: { ...query, status: "open" } } }),
  held_replies: (query) => api.GET("/api/held-replies", { params: { query: { ...query, status: "pending" } } }),
  approvals: (query) => api.GET("/api/approvals", { params: { query: { ...query, status: "pending" } } }),
};
const TABS: Record<string, string[]> = {
  queue: ["all", ...(me.value?.staff ? ["mine"] : []), "unassigned"],
  review: ["held_replies", "approvals"],
  todos: ["todos"],
  chats: ["chats"],
};

const [picked, typed, q] = [ref("all"), ref(""), ref("")];
const view = computed(() => (q.value ? "found" : picked.value));
const views = computed(() => Object.values(TABS).find((each) => each.includes(view.value)) ?? []);
watch(typed, (now, _, cleanUp) => {
  const timer = setTimeout(() => (q.value = now.trim()), TYPING_MS);
  cleanUp(() => clearTimeout(timer));
});

const { data: counts, reload } = useLoaded(() => got(api.GET("/api/inbox/counts")));
useChanges(reload);

function waiting(tab: string): number {
  return (tab === "queue" ? ["all"] : TABS[tab]).reduce((sum, each) => sum + (counts.value?.[each] ?? 0), 0);
}

function open(tab: string) {
  [typed.value, q.value] = ["", ""];
  picked.value = TABS[tab].find((each) => counts.value?.[each]) ?? TABS[tab][0];
}

async function setAvailable(available: unknown) {
  await api.PATCH("/api/me", { body: { available: Boolean(available) } });
  await loadMe();
}
</script>

<template>
  <section class="pane" :aria-label="t('inbox.tab.queue')">
    <header>
      <div class="row">
        <h1 class="grow">{{ t("page.inbox.title") }}</h1>
        <el-switch
          v-if="me?.staff"
          :model-value="me.staff.available"
          :inactive-text="t(me.staff.available ? 'inbox.available' : 'inbox.away')"
          :aria-label="t('inbox.available')"
          :title="t('inbox.availableHint')"
          @change="setAvailable"
        />
      </div>
      <el-input
        v-model="typed"
        :prefix-icon="Search"
        :placeholder="t('inbox.search')"
        :aria-label="t('inbox.search')"
        maxlength="100"
        clearable
      />
      <div role="tablist">
        <button v-for="(own, tab) in TABS" :key="tab" role="tab" :aria-selected="own === views" @click="open(tab)">
          {{ t(`inbox.tab.${tab}`) }} <small v-if="waiting(tab)">{{ waiting(tab) }}</small>
        </button>
      </div>
    </header>
    <el-segmented
      v-if="views.length > 1"
      v-model="picked"
      :options="views.map((value) => ({ value, label: `${t(`inbox.view.${value}`)} ${counts?.[value] || ''}` }))"
      size="small"
    />
    <QueueList :key="`${view}:${q}`" :view :list="LISTS[view]" />
  </section>
</template>

<style scoped>
.pane {
  display: flex;
  flex-direction: column;
  border-right: 1px solid var(--line);
  background: #fff;
}

header {
  display: grid;
  gap: 8px;
  padding: 12px 14px 0;
  border-bottom: 1px solid var(--line);
}

h1 {
  margin: 0;
  font-size: 18px;
  line-height: 32px;
}

.el-switch {
  --el-switch-on-color: var(--el-color-success);
  --el-color-primary: var(--el-text-color-secondary);
}

[role="tablist"] {
  display: flex;
  justify-content: space-between;
}

[role="tab"] {
  padding: 8px 2px;
  border: 0;
  border-bottom: 2px solid transparent;
  background: none;
  color: var(--el-text-color-regular);
  font: inherit;
  white-space: nowrap;
  cursor: pointer;
}

[aria-selected="true"] {
  border-color: currentColor;
  color: var(--el-color-primary);
  font-weight: 600;
}

small {
  padding: 0 5px;
  border-radius: 8px;
  background: var(--ground);
}

.el-segmented {
  --el-segmented-item-selected-bg-color: #fff;
  --el-segmented-item-selected-color: var(--el-color-primary);

  flex: none;
  min-height: 30px;
  margin: 10px 14px 6px;
  font-size: 13px;
}
</style>
