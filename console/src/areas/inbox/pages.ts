import type { PageSpec } from "@/pages";
import { can } from "@/session";

export default [
  {
    name: "inbox",
    path: "/inbox/:threadId?",
    component: () => import("./InboxPage.vue"),
    allowed: () => can("use", "inbox"),
    menu: ["inbox", 10],
  },
] satisfies PageSpec[];
