<script setup lang="ts">
import { language } from "@/i18n";
</script>

<template>
  <el-button link @click="language = language === 'zh' ? 'en' : 'zh'">{{
    language === "zh" ? "EN" : "中文"
  }}</el-button>
</template>
