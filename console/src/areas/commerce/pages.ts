import type { PageSpec } from "@/pages";
import { can, isAdmin } from "@/session";

const [orders, catalogue] = [() => can("use", "orders"), () => can("use", "catalogue")];

export default [
  {
    name: "orders",
    path: "/orders",
    component: () => import("./OrdersPage.vue"),
    allowed: orders,
    menu: ["commerce", 10],
  },
  {
    name: "products",
    path: "/products",
    component: () => import("./ProductsPage.vue"),
    allowed: catalogue,
    menu: ["commerce", 20],
  },
  {
    name: "perks",
    path: "/perks",
    component: () => import("./PerksPage.vue"),
    allowed: catalogue,
    menu: ["commerce", 30],
  },
  {
    name: "bookings",
    path: "/bookings",
    component: () => import("./BookingsPage.vue"),
    allowed: orders,
    menu: ["commerce", 40],
  },
  {
    name: "payments",
    path: "/payments",
    component: () => import("./PaymentsPage.vue"),
    allowed: isAdmin,
    menu: ["commerce", 50],
  },
] satisfies PageSpec[];
