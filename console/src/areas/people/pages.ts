import type { PageSpec } from "@/pages";
import { isAdmin } from "@/session";

export default [
  { name: "account", path: "/account", component: () => import("./AccountPage.vue"), allowed: () => true, menu: "" },
  { name: "keys", path: "/keys", component: () => import("./KeysPage.vue"), allowed: isAdmin, menu: ["settings", 80] },
] satisfies PageSpec[];
