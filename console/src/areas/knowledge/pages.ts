import type { PageSpec } from "@/pages";
import { can, isPlatform } from "@/session";

const manages = (area: string) => () => can("manage", area);
const prompts = () => import("./PromptsPage.vue");
const compliance = () => import("./CompliancePage.vue");

export default [
  {
    name: "entries",
    path: "/knowledge",
    component: () => import("./EntriesPage.vue"),
    allowed: () => can("use", "knowledge"),
    menu: ["knowledge", 10],
  },
  {
    name: "questions",
    path: "/questions",
    component: () => import("./QuestionsPage.vue"),
    allowed: () => can("manage", "knowledge") && can("manage", "workflows"),
    menu: ["knowledge", 20],
  },
  {
    name: "proposals",
    path: "/proposals",
    component: () => import("./ProposalsPage.vue"),
    allowed: manages("knowledge"),
    menu: ["knowledge", 30],
  },
  {
    name: "imports",
    path: "/imports",
    component: () => import("./ImportsPage.vue"),
    allowed: manages("imports"),
    menu: ["knowledge", 40],
  },
  { name: "prompts", path: "/prompts", component: prompts, allowed: manages("workflows"), menu: ["knowledge", 50] },
  {
    name: "compliance",
    path: "/compliance",
    component: compliance,
    allowed: manages("settings"),
    menu: ["knowledge", 60],
  },
  {
    name: "hits",
    path: "/compliance-hits",
    component: () => import("./HitsPage.vue"),
    allowed: manages("settings"),
    menu: ["knowledge", 70],
  },
  {
    name: "phrases",
    path: "/phrases",
    component: () => import("./PhrasesPage.vue"),
    allowed: manages("settings"),
    menu: ["knowledge", 80],
  },
  {
    name: "scores",
    path: "/reply-scores",
    component: () => import("./ScoresPage.vue"),
    allowed: manages("settings"),
    menu: ["knowledge", 90],
  },
  {
    name: "industryPrompts",
    path: "/platform/prompts",
    component: prompts,
    allowed: isPlatform,
    menu: ["platform", 44],
  },
  {
    name: "platformCompliance",
    path: "/platform/compliance",
    component: compliance,
    allowed: isPlatform,
    menu: ["platform", 46],
  },
] satisfies PageSpec[];
