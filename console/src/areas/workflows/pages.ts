import type { PageSpec } from "@/pages";
import { can } from "@/session";

const allowed = () => can("manage", "workflows");

export default [
  {
    name: "workflows",
    path: "/workflows",
    component: () => import("./WorkflowsPage.vue"),
    allowed,
    menu: ["workflows", 10],
  },
  {
    name: "canvas",
    path: "/workflows/:slug",
    component: () => import("./canvas/CanvasPage.vue"),
    allowed,
    menu: "workflows",
  },
  { name: "starts", path: "/starts", component: () => import("./StartsPage.vue"), allowed, menu: ["workflows", 20] },
  {
    name: "instances",
    path: "/instances",
    component: () => import("./InstancesPage.vue"),
    allowed,
    menu: ["workflows", 30],
  },
] satisfies PageSpec[];
