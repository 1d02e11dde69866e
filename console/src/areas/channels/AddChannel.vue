<!-- Choose a type, fill in its form, and see what to give the platform. It needs an admin. -->
<script setup lang="ts">
import { computed, ref } from "vue";

import type { Row } from "@/api/client";
import ChannelForm from "@/areas/channels/ChannelForm.vue";
import ChannelSetup from "@/areas/channels/ChannelSetup.vue";
import { useChannelTypes } from "@/areas/channels/types";
import { language, t } from "@/i18n";

const FIRST = ["web", "wechat_kf", "wecom", "wechat_oa", "whatsapp"];

const emit = defineEmits<{ added: [channel: Row] }>();
const { types } = useChannelTypes();
const [chosen, made] = [ref<Row>(), ref<Row>()];

const groups = computed(() => {
  const ordered = types.value.toSorted(
    (a, b) => FIRST.toReversed().indexOf(b.type) - FIRST.toReversed().indexOf(a.type),
  );
  return {
    direct: ordered.filter((it) => it.way !== "bridged"),
    bridged: ordered.filter((it) => it.way === "bridged"),
  };
});

function added(channel: Row) {
  made.value = channel;
  emit("added", channel);
}
</script>

<template>
  <div class="stack">
    <section v-for="(group, name) in groups" :key="name">
      <strong>{{ t(`channels.group.${name}`) }}</strong>
      <div class="muted">{{ t(`channels.about.${name}`) }}</div>
      <div class="types">
        <button v-for="type in group" :key="type.type" type="button" @click="chosen = type">
          {{ type.label[language] }}
          <el-tag v-if="type.way === 'experimental'" type="warning" size="small">{{
            t("channels.way.experimental")
          }}</el-tag>
        </button>
      </div>
    </section>
    <ChannelForm v-if="chosen" :type="chosen" @saved="added" @close="chosen = undefined" />
    <ChannelSetup v-if="made" :channel="made" @close="made = undefined" />
  </div>
</template>

<style scoped>
.types {
  display: grid;
  grid-template-columns: repeat(auto-fill, minmax(190px, 1fr));
  gap: 8px;
  margin-top: 10px;
}

button {
  min-height: 48px;
  padding: 8px 14px;
  border: 1px solid var(--el-border-color);
  border-radius: 8px;
  background: #fff;
  color: inherit;
  font: inherit;
  text-align: left;
  cursor: pointer;
}

button:hover {
  border-color: var(--el-color-primary);
  background: var(--el-color-primary-light-9);
}
</style>
