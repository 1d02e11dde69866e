<!-- A sandboxed chat with a document, published or not. `path` tells which nodes the last turn ran. -->
<script setup lang="ts">
import { ref, useTemplateRef, watch, watchEffect } from "vue";

import { useAction } from "@/components/feedback";
import { t } from "@/i18n";

import type { Document } from "../canvas/document";
import TurnDetails from "./TurnDetails.vue";
import { useTestChat } from "./turns";

const { document } = defineProps<{ document: Document }>();
const emit = defineEmits<{ path: [string[]] }>();

const { turns, say, restart, isOutdated } = useTestChat(() => document);
const [text, contact, scroller] = [ref(""), ref(""), useTemplateRef("scroller")];

const { busy, run } = useAction(async () => {
  const said = text.value.trim();
  if (!said) return;
  text.value = "";
  await say(said, contact.value || undefined).catch((error) => {
    text.value = said;
    throw error;
  });
});

watchEffect(() => emit("path", [...(turns.value.at(-1)?.steps ?? [])]));
watch(turns, () => scroller.value?.scrollTo({ top: scroller.value.scrollHeight }), { deep: true, flush: "post" });
</script>

<template>
  <div class="chat">
    <div ref="scroller" class="turns" role="log">
      <template v-if="!turns.length">
        <p class="muted">{{ t("testChat.about") }}</p>
        <el-input v-model="contact" :placeholder="t('testChat.contact')" :aria-label="t('field.contact_id')" />
      </template>
      <template v-for="(turn, place) in turns" :key="place">
        <p class="bubble mine text">{{ turn.said }}</p>
        <p v-for="reply in turn.replies" :key="reply" class="bubble text">{{ reply }}</p>
        <el-alert v-if="turn.error" :title="turn.error" type="error" :closable="false" />
        <span v-else-if="turn.seconds === undefined" class="muted">{{ t("testChat.thinking") }}</span>
        <template v-else>
          <span v-if="turn.session!.handoff" class="muted">{{ t("testChat.handedOff") }}</span>
          <TurnDetails :turn :session="turn.session!" :open="place === turns.length - 1" />
        </template>
      </template>
    </div>
    <el-alert v-if="isOutdated()" :title="t('testChat.outdated')" type="warning" :closable="false" />
    <form @submit.prevent="run">
      <el-input v-model="text" :placeholder="t('testChat.placeholder')" :aria-label="t('testChat.placeholder')" />
      <el-button type="primary" native-type="submit" :loading="busy">{{ t("testChat.send") }}</el-button>
      <el-button :disabled="!turns.length || busy" @click="restart">{{ t("testChat.restart") }}</el-button>
    </form>
  </div>
</template>

<style scoped>
.chat,
.turns {
  display: flex;
  flex-direction: column;
  gap: 8px;
}

.chat {
  height: 100%;
}

.turns {
  flex: 1;
  overflow-y: auto;
}

.el-alert {
  flex: none;
}

p {
  margin: 0;
}

.bubble {
  align-self: flex-start;
  max-width: 92%;
  padding: 8px 12px;
  border-radius: 12px;
  background: var(--ground);
}

.mine {
  align-self: flex-end;
  margin-top: 6px;
  background: var(--el-color-primary-light-9);
}

form {
  display: flex;
  gap: 6px;
}

form .el-button {
  margin: 0;
}
</style>
