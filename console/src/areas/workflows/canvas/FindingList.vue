<script setup lang="ts">
import type { Finding } from "./document";

defineProps<{ findings: Finding[] }>();
defineEmits<{ pick: [Finding] }>();
</script>

<template>
  <el-alert
    v-for="(finding, place) in findings"
    :key="place"
    :type="finding.level"
    :title="[finding.node ?? finding.field, finding.problem].filter(Boolean).join(': ')"
    :description="finding.mend"
    :closable="false"
    @click="$emit('pick', finding)"
  />
</template>

<style scoped>
.el-alert {
  flex: none;
  --el-alert-title-with-description-font-size: 13px;
  --el-alert-description-font-size: 12px;
}
</style>
