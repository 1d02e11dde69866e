<script setup lang="ts">
import PageFrame from "@/components/PageFrame.vue";

import SentList from "./SentList.vue";
</script>

<template>
  <PageFrame><SentList /></PageFrame>
</template>
