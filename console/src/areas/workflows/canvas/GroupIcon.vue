<script setup lang="ts">
import { GROUPS } from "./groups";

const { group = "data" } = defineProps<{ group?: string }>();
</script>

<template>
  <el-icon :style="{ background: GROUPS[group].colour }"><component :is="GROUPS[group].icon" /></el-icon>
</template>

<style scoped>
.el-icon {
  flex: none;
  width: 22px;
  height: 22px;
  border-radius: 6px;
  color: #fff;
}
</style>
