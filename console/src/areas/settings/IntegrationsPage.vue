<script setup lang="ts">
import PageFrame from "@/components/PageFrame.vue";
import { t } from "@/i18n";

import ApiList from "./ApiList.vue";
import McpList from "./McpList.vue";
import WeatherCard from "./WeatherCard.vue";
</script>

<template>
  <PageFrame>
    <strong>{{ t("integrations.apis") }}</strong>
    <ApiList />
    <strong>{{ t("integrations.servers") }}</strong>
    <McpList />
    <strong>{{ t("integrations.weather") }}</strong>
    <WeatherCard />
  </PageFrame>
</template>
