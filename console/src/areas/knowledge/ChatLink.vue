<script setup lang="ts">
import { t } from "@/i18n";
import { can } from "@/session";

defineProps<{ threadId: string | null }>();
</script>

<template>
  <RouterLink v-if="threadId && can('use', 'inbox')" :to="{ name: 'inbox', params: { threadId } }">
    {{ t("field.thread_id") }}
  </RouterLink>
</template>
