<!-- What to give the platform, and a test of the connection. -->
<script setup lang="ts">
import { ref } from "vue";

import { api, got, type Row } from "@/api/client";
import { inOwnLanguage } from "@/api/wording";
import CopyText from "@/components/CopyText.vue";
import { useAction } from "@/components/feedback";
import { t } from "@/i18n";

const { channel } = defineProps<{ channel: Row }>();
defineEmits<{ close: [] }>();

const result = ref<Row>();
const address = new URL(channel.webhook_url, location.origin);
const isLocal = ["localhost", "127.0.0.1", "[::1]"].includes(address.hostname);

const { busy, run: test } = useAction(async () => {
  result.value = undefined;
  result.value = await got(
    api.POST("/api/channels/{channel_id}/test", { params: { path: { channel_id: channel.id } } }),
  );
});
</script>

<template>
  <el-dialog model-value :title="channel.name" width="640" append-to-body @close="$emit('close')">
    <div class="stack">
      <template v-if="channel.snippet">
        <div>{{ t("channels.pasteSnippet") }}</div>
        <CopyText :text="channel.snippet" />
      </template>
      <div v-else-if="channel.type === 'email'">{{ t("channels.polled") }}</div>
      <template v-else>
        <div>{{ t(channel.type === "openim" ? "channels.pasteUrlAndSecret" : "channels.pasteUrl") }}</div>
        <CopyText :text="address.href" />
      </template>
      <el-alert
        v-if="isLocal && channel.type !== 'email'"
        :title="t('channels.local')"
        type="warning"
        :closable="false"
      />
      <el-alert
        v-if="result"
        :title="inOwnLanguage(result.reason) ?? t('channels.works')"
        :type="result.ok ? 'success' : 'error'"
        :closable="false"
        show-icon
      />
    </div>
    <template #footer>
      <el-button :loading="busy" @click="test">{{ t("channels.test") }}</el-button>
      <el-button type="primary" @click="$emit('close')">{{ t("channels.finish") }}</el-button>
    </template>
  </el-dialog>
</template>
