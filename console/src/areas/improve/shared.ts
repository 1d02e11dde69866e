import { api, everything, type Row } from "@/api/client";
import { NOTHING, percent } from "@/components/format";
import { usePicker } from "@/components/pickers";
import { t, valueLabel } from "@/i18n";

export const scope = "improve";
export const MEASURES = ["kept", "replied", "converted", "positive"];

export const rate = (of?: Row): string =>
  of?.samples ? `${percent(of.hits / of.samples)} (${of.hits}/${of.samples})` : NOTHING;

export const optionsOf = (field: string, values: string[]) =>
  values.map((value) => ({ value, label: valueLabel(value, field) }));

export const editionName = (edition: number | string): string =>
  typeof edition === "number" ? `v${edition}` : t(`improve.edition.${edition}`);

/** Workflows by slug. A draft that was never published can have scenarios too. */
export function useSlugs({ withDrafts = true } = {}) {
  return usePicker(async () => {
    const [published, drafts] = await Promise.all([
      everything((query) => api.GET("/api/workflows", { params: { query } })),
      withDrafts ? everything((query) => api.GET("/api/workflow-drafts", { params: { query } })) : [],
    ]);
    const names = new Map([...drafts, ...published].map((each) => [each.slug, each.document?.name ?? each.name]));
    return [...names].map(([value, name]) => ({ value, label: name ?? value }));
  });
}
