<script setup lang="ts">
import PageFrame from "@/components/PageFrame.vue";
import { can } from "@/session";

import CampaignBars from "./CampaignBars.vue";
import SentList from "./SentList.vue";
</script>

<template>
  <PageFrame><CampaignBars v-if="can('manage', 'contacts')" /><SentList /></PageFrame>
</template>
