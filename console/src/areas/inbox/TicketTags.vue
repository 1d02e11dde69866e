<script setup lang="ts">
import type { Row } from "@/api/client";
import { t } from "@/i18n";

defineProps<{ ticket: Row }>();
</script>

<template>
  <el-tag v-if="ticket.urgent" type="danger" effect="dark" size="small" disable-transitions>{{
    t("inbox.urgent")
  }}</el-tag>
  <el-tag v-if="ticket.escalated_at && !ticket.answered_at" type="danger" size="small" disable-transitions>{{
    t("inbox.overdue")
  }}</el-tag>
  <el-tag v-if="ticket.kind === 'request'" type="warning" size="small" disable-transitions>{{
    t("inbox.request")
  }}</el-tag>
  <el-tag type="info" size="small" disable-transitions>{{ ticket.assignee_name ?? t("inbox.view.unassigned") }}</el-tag>
</template>
