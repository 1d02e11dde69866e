import type { PageSpec } from "@/pages";
import { can, isAdmin, isPlatform } from "@/session";

export default [
  { name: "account", path: "/account", component: () => import("./AccountPage.vue"), allowed: () => true, menu: "" },
  {
    name: "staff",
    path: "/staff",
    component: () => import("./StaffPage.vue"),
    allowed: () => isAdmin() || isPlatform(),
    menu: ["settings", 30],
  },
  {
    name: "roles",
    path: "/roles",
    component: () => import("./RolesPage.vue"),
    allowed: isAdmin,
    menu: ["settings", 32],
  },
  {
    name: "service",
    path: "/service",
    component: () => import("./ServicePage.vue"),
    allowed: () => can("manage", "settings"),
    menu: ["settings", 34],
  },
  {
    name: "notices",
    path: "/notices",
    component: () => import("./NoticesPage.vue"),
    allowed: isAdmin,
    menu: ["settings", 36],
  },
  { name: "keys", path: "/keys", component: () => import("./KeysPage.vue"), allowed: isAdmin, menu: ["settings", 80] },
] satisfies PageSpec[];
