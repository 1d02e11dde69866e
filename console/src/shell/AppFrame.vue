<script setup lang="ts">
import { Menu } from "@element-plus/icons-vue";
import { ref, watch } from "vue";
import { useRoute } from "vue-router";

import { language, t } from "@/i18n";
import { me } from "@/session";
import SideMenu from "@/shell/SideMenu.vue";

const [route, isOpen] = [useRoute(), ref(false)];
watch(route, () => (isOpen.value = false));
</script>

<template>
  <div class="frame">
    <header class="row">
      <el-button :icon="Menu" text :aria-label="t('shell.menu')" @click="isOpen = true" />
      <strong>{{ me?.tenant?.name ?? t("product") }}</strong>
    </header>
    <div v-if="isOpen" class="shade" @click="isOpen = false" />
    <SideMenu class="side" :class="{ open: isOpen }" />
    <main><RouterView :key="`${String(route.name)}:${language}`" /></main>
  </div>
</template>

<style scoped>
.frame {
  display: flex;
  height: 100dvh;
}

.side {
  flex: none;
  width: 216px;
}

main {
  flex: 1;
  min-width: 0;
  min-height: 0;
  overflow: auto;
}

header {
  display: none;
}

@media (max-width: 900px) {
  .frame {
    flex-direction: column;
  }

  header {
    display: flex;
    padding: 6px;
    border-bottom: 1px solid var(--line);
    background: #fff;
  }

  .side,
  .shade {
    position: fixed;
    z-index: 1500;
    inset: 0 auto 0 0;
  }

  .side:not(.open) {
    display: none;
  }

  .shade {
    right: 0;
    background: #0006;
  }
}
</style>
