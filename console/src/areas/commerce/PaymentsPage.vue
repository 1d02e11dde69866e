<script setup lang="ts">
import PageFrame from "@/components/PageFrame.vue";

import PaymentProviders from "./PaymentProviders.vue";
</script>

<template>
  <PageFrame><PaymentProviders /></PageFrame>
</template>
