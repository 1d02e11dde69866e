<script setup lang="ts">
import { MagicStick, PriceTag } from "@element-plus/icons-vue";
import { ref } from "vue";

import { api, ApiError, got, type Row } from "@/api/client";
import { addToDraft, attemptOf, draftOf } from "@/areas/inbox/drafts";
import { useChanges } from "@/areas/inbox/live";
import QuoteDialog from "@/areas/inbox/QuoteDialog.vue";
import { useAction } from "@/components/feedback";
import { t } from "@/i18n";
import { can } from "@/session";

const { chat } = defineProps<{ chat: Row; /** The colleague who has taken it. */ holder?: string }>();
const [draft, changed, params] = [
  draftOf(chat.thread_id),
  useChanges(undefined, chat.thread_id),
  { path: { thread_id: chat.thread_id } },
];
const [note, failure, isQuoting] = [ref(""), ref(""), ref(false)];
const hasKeyboard = matchMedia("(hover: hover)").matches;

const { busy: isSending, run: send } = useAction(async () => {
  if (!draft.text.trim()) return;
  const body = attemptOf(draft);
  try {
    await api.POST("/api/threads/{thread_id}/reply", { params, body });
    // Whatever was typed while it was on its way stays.
    const typed = draft.text.trimStart();
    draft.text = typed.startsWith(body.text) ? typed.slice(body.text.length).trimStart() : draft.text;
    [draft.tried, note.value, failure.value] = [undefined, "", ""];
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    failure.value = error.status === 0 || error.status >= 500 ? t("inbox.sendAgain") : error.message;
  }
  changed();
});

const { busy: isSuggesting, run: suggest } = useAction(async () => {
  try {
    const { text, sources } = await got(api.POST("/api/threads/{thread_id}/suggestion", { params, body: {} }));
    const titles = [...new Set(sources.map((source: Row) => source.title))].filter(Boolean).join(" · ");
    if (text) addToDraft(chat.thread_id, text);
    note.value = !text ? t("inbox.noSuggestion") : titles ? t("inbox.basedOn", { titles }) : "";
  } catch (error) {
    if (!(error instanceof ApiError && error.status === 409)) throw error;
    note.value = t("inbox.nothingAsked");
  }
});

function onEnter(event: KeyboardEvent) {
  // Enter also picks a word in a Chinese input method, which Safari shows only by this key code.
  if (!hasKeyboard || event.isComposing || event.keyCode === 229) return;
  event.preventDefault();
  return send();
}
</script>

<template>
  <footer v-if="holder" class="muted">{{ t("inbox.takenBy", { name: holder }) }}</footer>
  <footer v-else>
    <el-alert v-if="failure" :title="failure" type="error" :closable="false" />
    <el-input
      v-model="draft.text"
      type="textarea"
      resize="none"
      :autosize="{ minRows: 2, maxRows: 7 }"
      :placeholder="t(chat.ticket_id ? 'inbox.write' : 'inbox.writeTakesOver')"
      :aria-label="t('inbox.reply')"
      @keydown.enter.exact="onEnter($event as KeyboardEvent)"
    />
    <div v-if="note" class="muted" role="status">{{ note }}</div>
    <div class="row">
      <el-button :icon="MagicStick" :loading="isSuggesting" @click="suggest">{{ t("inbox.suggest") }}</el-button>
      <el-button v-if="can('use', 'orders') && can('use', 'catalogue')" :icon="PriceTag" @click="isQuoting = true">{{
        t("inbox.quote")
      }}</el-button>
      <span class="grow" />
      <el-button type="primary" :loading="isSending" :disabled="!draft.text.trim()" @click="send">{{
        t("inbox.send")
      }}</el-button>
    </div>
    <QuoteDialog v-if="isQuoting" :chat @close="isQuoting = false" />
  </footer>
</template>

<style scoped>
footer {
  display: grid;
  gap: 8px;
  padding: 12px 16px;
  border-top: 1px solid var(--line);
  background: #fff;
}

/* A phone zooms in on smaller text. */
@media (max-width: 767px) {
  footer .el-textarea {
    font-size: 16px;
  }
}
</style>
