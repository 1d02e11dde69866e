/** What the schemas cannot say about a workflow's forms: which names each field can choose from. */

import { markRaw, type InjectionKey, type MaybeRefOrGetter } from "vue";

import { api, everything, type Row } from "@/api/client";
import type { Option } from "@/components/lists";
import type { FieldOptions } from "@/forms/schema";
import { t, valueLabel } from "@/i18n";

import type { Document } from "./document";
import TextField from "./TextField.vue";

export const SEGMENTS: InjectionKey<MaybeRefOrGetter<Option[]>> = Symbol();

const TOOLS = ["search_knowledge", "search_catalogue", "lookup_order", "create_ticket", "get_weather"];
const FACTS = ["contact.name", "contact.phone", "contact.tags", "stage", "intent", "message", "brand", "today"];
const LISTS = ["apis", "mcp-servers", "coupons", "gifts", "workflows"] as const;

export type Resources = Partial<Record<(typeof LISTS)[number], Row[]>>;

/** A list that this role may not read is left out, and its field is then typed. */
export async function loadResources(): Promise<Resources> {
  const read = (name: (typeof LISTS)[number]) =>
    everything((query) => api.GET(`/api/${name}`, { params: { query } })).catch(() => []);
  return Object.fromEntries(await Promise.all(LISTS.map(async (name) => [name, await read(name)])));
}

export const nameOf = (node: Row): string => node.name || valueLabel(node.type, "type");
const plain = (names: string[]): Option[] => names.filter(Boolean).map((name) => ({ value: name, label: name }));
const ofType =
  (...types: string[]) =>
  (record: Row) =>
    types.includes(record.type);
const named = (parts: Row[] = []) => plain(parts.map((part) => part.name));

export function subjectsOf(document: Document): Option[] {
  const actions: Row[] = [
    ...(document.nodes ?? []),
    ...(document.side_tasks ?? []).map((task: Row) => task.action ?? {}),
  ];
  const set = actions.flatMap((node) => [
    node.save_as,
    node.options_as,
    node.variable,
    ...(node.outputs ?? []).map((o: Row) => o.name),
  ]);
  const variables = new Set([...(document.variables ?? []).map((each: Row) => each.name), ...set].filter(Boolean));
  return [
    ...named(document.goals).map(({ label }) => ({
      value: `goals.${label}`,
      label: t("canvas.goal", { name: label }),
    })),
    ...[...variables].map((name) => ({ value: `vars.${name}`, label: t("canvas.variable", { name }) })),
    ...FACTS.map((value) => ({ value, label: valueLabel(value.replace(".", "_"), "subject") })),
  ];
}

export function fieldsOf(document: Document, resources: Resources): Record<string, FieldOptions> {
  const nodes = {
    options: (document.nodes ?? []).map((node) => ({ value: node.id, label: `${nameOf(node)} (${node.id})` })),
  };
  const goals = { options: named(document.goals) };
  const bound = { schema: { choices: undefined, type: "string" }, shown: ofType("integer", "party", "money") };
  const apis = { options: named(resources.apis), open: true };
  const perks = (rows: Row[] = []) => ({
    options: rows.map(({ code, name }) => ({ value: code, label: name })),
    open: true,
  });
  const tools = [
    ...TOOLS.map((value) => ({ value, label: valueLabel(value, "task") })),
    ...plain((resources.apis ?? []).map(({ name }) => `api:${name}`)),
    ...plain(
      (resources["mcp-servers"] ?? []).flatMap(({ name, spec }) =>
        Object.keys(spec.tools).map((tool) => `mcp:${name}/${tool}`),
      ),
    ),
  ];
  const goalFields = [
    "Recommend.date",
    "Recommend.party",
    "Recommend.budget",
    "OrderSuccess.date",
    "OrderSuccess.party",
    "Cart.date",
    "Appointment.date",
  ];
  return {
    ...Object.fromEntries(goalFields.map((field) => [field, goals])),
    Text: { widget: markRaw(TextField) },
    jumps: nodes,
    then: nodes,
    to: nodes,
    per: { ...goals, shown: ofType("money") },
    future: { shown: ofType("date") },
    choices: { shown: ofType("choice", "tag") },
    minimum: bound,
    maximum: bound,
    "CollectInfo.goals": goals,
    "SideTask.goals": goals,
    "SideTask.intents": { options: named(document.intents) },
    "IntentRoute.intents": { options: named(document.intents) },
    stage: { options: plain(document.stages ?? ["discover"]) },
    default_worker: { options: named(document.workers) },
    tools: { options: tools, open: true },
    api: apis,
    apis,
    "Coupon.code": perks(resources.coupons),
    "Gift.code": perks(resources.gifts),
    workflow: {
      options: (resources.workflows ?? []).map(({ slug, document: { name } }) => ({ value: slug, label: name })),
    },
  };
}
