<script setup lang="ts">
import { ArrowLeft, User } from "@element-plus/icons-vue";
import { computed, onScopeDispose, ref } from "vue";
import { useRouter } from "vue-router";

import { api, got, type Page, type Row } from "@/api/client";
import { useChannelTypes } from "@/areas/channels/types";
import ChatTranscript from "@/areas/inbox/ChatTranscript.vue";
import ContactAvatar from "@/areas/inbox/ContactAvatar.vue";
import ContactPanel from "@/areas/inbox/ContactPanel.vue";
import { followThread, useChanges } from "@/areas/inbox/live";
import ReplyBox from "@/areas/inbox/ReplyBox.vue";
import TicketPack from "@/areas/inbox/TicketPack.vue";
import WaitingDecisions from "@/areas/inbox/WaitingDecisions.vue";
import { done, useAction, useLoaded } from "@/components/feedback";
import { t } from "@/i18n";
import { can, me } from "@/session";

const { threadId } = defineProps<{ threadId: string }>();
const [router, path] = [useRouter(), { thread_id: threadId }];

const { data, error, reload } = useLoaded(async () => {
  const [chats, tickets] = await Promise.all([
    got<Page>(api.GET("/api/inbox/chats", { params: { query: path } })),
    got<Page>(api.GET("/api/tickets", { params: { query: { ...path, status: "open" } } })),
  ]);
  return { chat: chats.items[0] as Row | undefined, tickets: tickets.items };
});
const changed = useChanges(reload, threadId);
followThread(threadId, changed);

const types = can("use", "channels") ? useChannelTypes() : undefined;
const chat = computed(() => data.value?.chat);
const name = computed((): string => chat.value?.contact_name ?? chat.value?.contact_id ?? "");
const holder = computed((): string | undefined => {
  const held = data.value?.tickets.find((each) => each.kind === "handoff" && each.taken_at && each.assignee_id);
  return me.value?.staff && held && held.assignee_id !== me.value.staff.id ? held.assignee_name : undefined;
});

const wide = matchMedia("(min-width: 1300px)");
const [isWide, showsContact] = [ref(wide.matches), ref(false)];
wide.onchange = () => (isWide.value = wide.matches);
onScopeDispose(() => (wide.onchange = null));

const { busy, run } = useAction(async (action: "takeover" | "handback") => {
  await api.POST(`/api/threads/{thread_id}/${action}`, { params: { path } }).finally(changed);
  if (action === "takeover") return;
  done(t("inbox.handedBack"));
  await router.push({ name: "inbox", params: { threadId: "" } });
});
</script>

<template>
  <section class="chat grow">
    <header>
      <el-button
        class="back"
        :icon="ArrowLeft"
        link
        :aria-label="t('inbox.back')"
        @click="router.push({ name: 'inbox', params: { threadId: '' } })"
      />
      <template v-if="chat">
        <ContactAvatar :name class="avatar" />
        <div class="grow">
          <h2>{{ name }}</h2>
          <div class="muted">
            {{ t(chat.ticket_id ? "inbox.withStaff" : "inbox.withAssistant") }}
            <template v-if="chat.channel && types"> · {{ types.nameOf(chat.channel) }}</template>
          </div>
        </div>
        <el-button v-if="chat.ticket_id" :loading="busy" @click="run('handback')">{{ t("inbox.handBack") }}</el-button>
        <el-button v-else type="primary" :loading="busy" @click="run('takeover')">{{ t("inbox.takeOver") }}</el-button>
        <el-button v-if="!isWide" :icon="User" :aria-label="t('inbox.contact')" @click="showsContact = true" />
      </template>
    </header>
    <el-alert v-if="error" :title="error" type="error" :closable="false" />
    <template v-if="chat">
      <div class="packs"><TicketPack v-for="ticket in data!.tickets" :key="ticket.id" :ticket /></div>
      <ChatTranscript :thread-id><WaitingDecisions :thread-id /></ChatTranscript>
      <ReplyBox :chat :holder />
    </template>
    <el-empty v-else-if="data" :description="t('inbox.gone')" :image-size="72" />
  </section>
  <aside v-if="chat && isWide"><ContactPanel :chat /></aside>
  <el-drawer v-else-if="chat" v-model="showsContact" :title="name" size="360px" destroy-on-close
    ><ContactPanel :chat
  /></el-drawer>
</template>

<style scoped>
.chat {
  display: flex;
  flex-direction: column;
}

header {
  display: flex;
  flex: none;
  align-items: center;
  gap: 10px;
  height: 60px;
  padding: 0 16px;
  border-bottom: 1px solid var(--line);
  background: #fff;
}

header .el-button {
  margin: 0;
}

h2,
header .muted {
  margin: 0;
  overflow: hidden;
  text-overflow: ellipsis;
  white-space: nowrap;
}

h2 {
  font-size: 15px;
}

.packs {
  flex: none;
  max-height: 35%;
  overflow-y: auto;
}

aside {
  flex: none;
  width: 290px;
  padding: 16px;
  overflow-y: auto;
  border-left: 1px solid var(--line);
  background: #fff;
}

.back {
  display: none;
}

@media (max-width: 767px) {
  header {
    gap: 6px;
    padding: 0 10px 0 0;
  }

  .back {
    display: inline-flex;
    width: 40px;
    height: 44px;
  }

  header .avatar {
    display: none;
  }
}
</style>
