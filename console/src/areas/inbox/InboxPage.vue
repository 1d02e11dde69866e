<script setup lang="ts">
import ChatPane from "@/areas/inbox/ChatPane.vue";
import { followInbox } from "@/areas/inbox/live";
import QueuePane from "@/areas/inbox/QueuePane.vue";
import { t } from "@/i18n";

defineProps<{ threadId?: string }>();
followInbox();
</script>

<template>
  <div class="inbox" :class="{ reading: threadId }">
    <QueuePane class="queue" />
    <ChatPane v-if="threadId" :key="threadId" :thread-id />
    <el-empty v-else class="grow unpicked" :description="t('page.inbox.about')" :image-size="96" />
  </div>
</template>

<style scoped>
.inbox {
  display: flex;
  height: 100%;
}

.queue {
  flex: none;
  width: 320px;
}

@media (max-width: 767px) {
  .queue {
    width: 100%;
  }

  .inbox.reading .queue,
  .unpicked {
    display: none;
  }
}
</style>
