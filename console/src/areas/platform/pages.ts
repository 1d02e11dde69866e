import { api, got, type Page } from "@/api/client";
import type { PageSpec } from "@/pages";
import { isPlatform } from "@/session";

const page = (name: string, path: string, place: number, component: PageSpec["component"]): PageSpec => ({
  name,
  path: `/platform/${path}`,
  component,
  allowed: isPlatform,
  menu: ["platform", place],
});

const hasNoModel = async () => (await got<Page>(api.GET("/api/scenes"))).items.every((each) => !each.standard.length);

export default [
  page("tenants", "tenants", 10, () => import("./TenantsPage.vue")),
  page("models", "models", 20, () => import("./ModelsPage.vue")),
  page("templates", "templates", 30, () => import("./TemplatesPage.vue")),
  page("skillOffers", "shared-skills", 40, () => import("./OffersPage.vue")),
  page("tokenUse", "usage", 50, () => import("./UsagePage.vue")),
  page("allInstances", "instances", 60, () => import("./InstancesPage.vue")),
  page("allSummaries", "summaries", 62, () => import("./SummariesPage.vue")),
  page("allJobs", "jobs", 64, () => import("./JobsPage.vue")),
  page("nodeTypes", "nodes", 70, () => import("./NodeTypesPage.vue")),
  page("selfTest", "self-test", 72, () => import("./SelfTestPage.vue")),
  { ...page("platformStart", "start", 90, () => import("./StartPage.vue")), lands: hasNoModel },
] satisfies PageSpec[];
