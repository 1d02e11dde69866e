import type { PageSpec } from "@/pages";
import { can } from "@/session";

const allowed = () => can("manage", "settings");

export default [
  { name: "general", path: "/settings", component: () => import("./GeneralPage.vue"), allowed, menu: ["settings", 1] },
  {
    name: "memory",
    path: "/settings/memory",
    component: () => import("./MemoryPage.vue"),
    allowed,
    menu: ["settings", 2],
  },
  {
    name: "integrations",
    path: "/integrations",
    component: () => import("./IntegrationsPage.vue"),
    allowed,
    menu: ["settings", 72],
  },
  {
    name: "ownUsage",
    path: "/usage",
    component: () => import("./UsagePage.vue"),
    allowed: () => allowed() && can("manage", "reports"),
    menu: ["settings", 74],
  },
] satisfies PageSpec[];
