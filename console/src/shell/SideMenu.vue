<script setup lang="ts">
import { MoreFilled } from "@element-plus/icons-vue";
import { computed } from "vue";
import { useRoute } from "vue-router";

import { t, valueLabel } from "@/i18n";
import { menu, PAGES } from "@/pages";
import { me, signOut } from "@/session";
import LanguageButton from "@/shell/LanguageButton.vue";

const route = useRoute();

const active = computed(() => {
  const page = PAGES.find((each) => each.name === route.name);
  return typeof page?.menu === "string" ? page.menu : page?.name;
});
const sections = computed(() =>
  menu().map((section) => ({ ...section, isOpen: section.pages.some((page) => page.name === active.value) })),
);
</script>

<template>
  <aside>
    <div class="brand">
      <img src="./logo.svg" alt="" width="30" height="30" />
      <strong class="grow">{{ me?.tenant?.name ?? t("product") }}</strong>
    </div>
    <nav :aria-label="t('shell.menu')">
      <template v-for="section in sections" :key="section.name">
        <RouterLink :to="{ name: section.pages[0].name }" class="section" :class="{ current: section.isOpen }">
          <el-icon :size="17"><component :is="section.icon" /></el-icon>
          {{ t(`section.${section.name}`) }}
        </RouterLink>
        <template v-if="section.isOpen && section.pages.length > 1">
          <RouterLink
            v-for="{ name } in section.pages"
            :key="name"
            :to="{ name }"
            class="sub"
            :class="{ current: name === active }"
          >
            {{ t(`page.${name}.title`) }}
          </RouterLink>
        </template>
      </template>
    </nav>
    <footer>
      <div class="grow">
        <div class="who">{{ me?.staff?.name ?? t("shell.byKey") }}</div>
        <div class="muted">{{ valueLabel(me?.role, "role") }}</div>
      </div>
      <LanguageButton />
      <el-dropdown trigger="click">
        <el-button :icon="MoreFilled" link :aria-label="t('page.account.title')" />
        <template #dropdown>
          <el-dropdown-menu>
            <el-dropdown-item @click="$router.push({ name: 'account' })">{{
              t("page.account.title")
            }}</el-dropdown-item>
            <el-dropdown-item @click="signOut">{{ t("shell.signOut") }}</el-dropdown-item>
          </el-dropdown-menu>
        </template>
      </el-dropdown>
    </footer>
  </aside>
</template>

<style scoped>
aside {
  display: flex;
  flex-direction: column;
  border-right: 1px solid var(--line);
  background: #fff;
}

.brand,
footer {
  display: flex;
  align-items: center;
  gap: 10px;
  padding: 14px 16px;
}

.brand strong,
.who {
  overflow: hidden;
  text-overflow: ellipsis;
  white-space: nowrap;
}

footer {
  border-top: 1px solid var(--line);
}

nav {
  flex: 1;
  padding: 4px 10px;
  overflow-y: auto;
}

a {
  display: flex;
  align-items: center;
  gap: 10px;
  margin-bottom: 2px;
  padding: 8px 10px;
  border-radius: 6px;
  color: var(--el-text-color-regular);
}

a:hover {
  background: var(--ground);
}

.section.current {
  color: var(--el-color-primary);
  font-weight: 600;
}

.sub {
  padding: 6px 10px 6px 37px;
  font-size: 13px;
}

.sub.current {
  background: var(--el-color-primary-light-9);
  color: var(--el-color-primary);
}
</style>
