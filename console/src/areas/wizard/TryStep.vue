<script setup lang="ts">
import TestChat from "@/areas/workflows/chat/TestChat.vue";
import { useLoaded } from "@/components/feedback";
import { t } from "@/i18n";

import { installed } from "./progress";

const { data: pack, error } = useLoaded(installed);
</script>

<template>
  <el-alert v-if="error" :title="error" type="error" :closable="false" />
  <template v-else-if="pack">
    <div class="card" style="height: 480px"><TestChat :document="pack.document" /></div>
    <RouterLink :to="{ name: 'canvas', params: { slug: pack.document.slug } }">{{ t("wizard.canvas") }}</RouterLink>
  </template>
  <el-empty v-else-if="pack === null" class="card" :description="t('wizard.noPack')" :image-size="72" />
</template>
