import type { PageSpec } from "@/pages";
import { can } from "@/session";

const page = (name: string, path: string, place: number, component: PageSpec["component"]): PageSpec => ({
  name,
  path,
  component,
  allowed: () => can("manage", "workflows"),
  menu: ["improve", place],
});

export default [
  page("patches", "/patches", 10, () => import("./patches/PatchesPage.vue")),
  page("experiments", "/experiments", 20, () => import("./patches/ExperimentsPage.vue")),
  page("nodeHealth", "/node-results", 30, () => import("./NodeHealthPage.vue")),
  page("feedback", "/feedback", 35, () => import("./FeedbackPage.vue")),
  page("skills", "/skills", 40, () => import("./skills/SkillsPage.vue")),
  page("material", "/learning-material", 50, () => import("./skills/MaterialPage.vue")),
  page("scenarios", "/scenarios", 60, () => import("./scenarios/ScenariosPage.vue")),
  page("evaluations", "/evaluations", 70, () => import("./scenarios/EvaluationsPage.vue")),
  page("learning", "/learning", 90, () => import("./LearningPage.vue")),
] satisfies PageSpec[];
