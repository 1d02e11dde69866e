<script setup lang="ts">
import type { Row } from "@/api/client";
import { t } from "@/i18n";

defineProps<{ check: Row }>();
</script>

<template>
  <el-alert
    :type="check.problem ? 'error' : 'success'"
    :title="t(check.problem ? 'platform.modelFailed' : 'platform.modelAnswered', check)"
    :description="check.problem ?? undefined"
    :closable="false"
    show-icon
  />
</template>
