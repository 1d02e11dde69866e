<script setup lang="ts">
import { useRouter } from "vue-router";

import { t } from "@/i18n";
import { can } from "@/session";

defineProps<{ threadId?: string | null }>();
const hasInbox = useRouter().hasRoute("inbox") && can("use", "inbox");
</script>

<template>
  <RouterLink v-if="threadId && hasInbox" :to="{ name: 'inbox', params: { threadId } }">
    {{ t("customers.openChat") }}
  </RouterLink>
</template>
