<script setup lang="ts">
import { label } from "@/i18n";

import { scope } from "./shared";

defineProps<{ figures: Record<string, string> }>();
</script>

<template>
  <div class="figures">
    <div v-for="(figure, name) in figures" :key="name" class="card" :data-figure="name">
      <div class="muted">{{ label(name, [scope]) }}</div>
      <strong>{{ figure }}</strong>
    </div>
  </div>
</template>

<style scoped>
.figures {
  display: grid;
  grid-template-columns: repeat(auto-fit, minmax(150px, 1fr));
  gap: 16px;
}

strong {
  font-size: 24px;
}
</style>
