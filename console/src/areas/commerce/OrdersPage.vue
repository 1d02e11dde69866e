<script setup lang="ts">
import PageFrame from "@/components/PageFrame.vue";

import OrderList from "./OrderList.vue";
</script>

<template>
  <PageFrame><OrderList /></PageFrame>
</template>
