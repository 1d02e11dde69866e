<!-- A page's heading comes from `page.<name>.title` and `.about`. -->
<script setup lang="ts">
import { useRoute } from "vue-router";

import { t } from "@/i18n";

defineProps<{ title?: string }>();
const name = String(useRoute().name);
</script>

<template>
  <div class="page stack">
    <header class="row">
      <div class="grow">
        <h1>{{ title ?? t(`page.${name}.title`) }}</h1>
        <p class="muted">{{ t(`page.${name}.about`) }}</p>
      </div>
      <slot name="actions" />
    </header>
    <slot />
  </div>
</template>

<style scoped>
.page {
  max-width: 1400px;
  margin: 0 auto;
  padding: 24px;
}

header > .grow {
  min-width: 240px;
}

h1 {
  margin: 0;
  font-size: 20px;
}

p {
  margin: 2px 0 0;
}

@media (max-width: 767px) {
  .page {
    padding: 12px;
  }
}
</style>
