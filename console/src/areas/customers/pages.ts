import type { PageSpec } from "@/pages";
import { can } from "@/session";

const allowed = () => can("use", "contacts");

export default [
  {
    name: "contacts",
    path: "/contacts/:contactId?",
    component: () => import("./ContactsPage.vue"),
    allowed,
    menu: ["customers", 10],
  },
  {
    name: "segments",
    path: "/segments",
    component: () => import("./SegmentsPage.vue"),
    allowed,
    menu: ["customers", 20],
  },
  { name: "sent", path: "/sent", component: () => import("./SentPage.vue"), allowed, menu: ["customers", 30] },
  { name: "surveys", path: "/surveys", component: () => import("./SurveysPage.vue"), allowed, menu: ["customers", 40] },
] satisfies PageSpec[];
