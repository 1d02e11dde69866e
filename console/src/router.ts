import { createRouter, createWebHistory } from "vue-router";

import { token } from "@/api/client";
import { report } from "@/components/feedback";
import { t } from "@/i18n";
import { menu, PAGES } from "@/pages";
import { loadMe, me } from "@/session";
import SignIn from "@/shell/SignIn.vue";

export const router = createRouter({
  history: createWebHistory(import.meta.env.BASE_URL),
  routes: [
    { name: "signIn", path: "/sign-in", component: SignIn },
    ...PAGES.map(({ name, path, component }) => ({ name, path, component, props: true })),
    { name: "home", path: "/:rest(.*)*", component: SignIn },
  ],
});

async function home(): Promise<string> {
  for (const page of PAGES) if (page.allowed() && (await page.lands?.())) return page.name;
  return menu()[0]?.pages[0].name ?? "account";
}

router.beforeEach(async (to) => {
  if (token.value && !me.value) await loadMe().catch(report);
  if (!me.value)
    return to.name === "signIn" || { name: "signIn", query: to.name === "home" ? {} : { to: to.fullPath } };
  return PAGES.some((page) => page.name === to.name && page.allowed()) || { name: await home() };
});

router.afterEach((to) => (document.title = `${t(`page.${String(to.name)}.title`)} · ${t("product")}`));

// After an upgrade, a tab that was left open asks for files that are gone.
addEventListener("vite:preloadError", () => report(new Error(t("shell.stale"))));
