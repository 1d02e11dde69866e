<!-- Each workflow whose starts still wait in line, with a way to end it. -->
<script setup lang="ts">
import { api, got, type Page, type Row } from "@/api/client";
import { confirmed, useLoaded, usePolling } from "@/components/feedback";
import { t } from "@/i18n";

const { data, reload } = useLoaded(() => got<Page>(api.GET("/api/campaigns")));
usePolling(reload, 3);

const counted = (each: Row) => ({ name: each.name, count: `${each.waiting.toLocaleString()}${each.more ? "+" : ""}` });

async function end(each: Row) {
  if (!(await confirmed(t("customers.campaign.sure", counted(each)), t("customers.campaign.end")))) return;
  await api.POST("/api/campaigns/{assistant_id}/end", { params: { path: { assistant_id: each.assistant_id } } });
  await reload();
}
</script>

<template>
  <el-alert v-for="each in data?.items" :key="each.assistant_id" class="campaign" type="warning" :closable="false">
    <template #title>
      {{ t(each.postponed ? "customers.campaign.postponed" : "customers.campaign.waiting", counted(each)) }}
      <el-button size="small" @click="end(each)">{{ t("customers.campaign.end") }}</el-button>
    </template>
  </el-alert>
</template>

<style scoped>
.campaign {
  flex: none;
}

.el-button {
  margin-left: 12px;
}
</style>
