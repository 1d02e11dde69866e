import type { PageSpec } from "@/pages";
import { can } from "@/session";

export default [
  {
    name: "dashboard",
    path: "/dashboard",
    component: () => import("./DashboardPage.vue"),
    allowed: () => can("manage", "reports"),
    menu: ["dashboard", 10],
  },
] satisfies PageSpec[];
