import type { PageSpec } from "@/pages";
import { isAdmin } from "@/session";

import { isFirstRun } from "./progress";

export default [
  {
    name: "wizard",
    path: "/wizard",
    component: () => import("./WizardPage.vue"),
    allowed: isAdmin,
    menu: ["settings", 99],
    lands: isFirstRun,
  },
] satisfies PageSpec[];
