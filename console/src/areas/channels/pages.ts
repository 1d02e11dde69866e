import type { PageSpec } from "@/pages";
import { can, isPlatform } from "@/session";

export default [
  {
    name: "channels",
    path: "/channels",
    component: () => import("./ChannelsPage.vue"),
    allowed: () => can("manage", "channels"),
    menu: ["settings", 20],
  },
  {
    name: "deadLetters",
    path: "/dead-letters",
    component: () => import("./DeadLettersPage.vue"),
    allowed: () => can("use", "channels"),
    menu: ["inbox", 20],
  },
  {
    name: "audit",
    path: "/audit",
    component: () => import("./AuditPage.vue"),
    allowed: () => can("manage", "reports") || isPlatform(),
    menu: ["settings", 90],
  },
] satisfies PageSpec[];
