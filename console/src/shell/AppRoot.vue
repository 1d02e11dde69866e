<script setup lang="ts">
import en from "element-plus/es/locale/lang/en";
import zh from "element-plus/es/locale/lang/zh-cn";
import { defineAsyncComponent } from "vue";

import { language } from "@/i18n";
import { me } from "@/session";

const AppFrame = defineAsyncComponent(() => import("@/shell/AppFrame.vue"));
</script>

<template>
  <el-config-provider :locale="{ zh, en }[language]">
    <AppFrame v-if="me && $route.name && $route.name !== 'signIn'" />
    <RouterView v-else />
  </el-config-provider>
</template>
