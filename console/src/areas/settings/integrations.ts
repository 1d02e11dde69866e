import { api, got, type Row } from "@/api/client";
import { useLoaded } from "@/components/feedback";
import { rooted, type Schema } from "@/forms/schema";

const MASK = "**********";

/** The server masks secrets. Each becomes an empty field, which it refuses until the secret is typed again. */
export const unmasked = (spec: Row): Row =>
  JSON.parse(JSON.stringify(spec), (_, value) => (value === MASK ? "" : value));

export async function specsOf(path: "/api/apis" | "/api/mcp-servers", query: Row) {
  const page = await got(api.GET(path, { params: { query } }));
  return { data: { ...page, items: page.items.map(({ name, spec }: Row) => ({ ...unmasked(spec), name })) } };
}

/** A schema of the API, with the name that its route takes in the path. */
export function useNamed(model: string) {
  return useLoaded(async (): Promise<Schema> => {
    const { properties, required, ...rest } = await rooted(model);
    return { ...rest, properties: { name: { type: "string" }, ...properties }, required: ["name", ...required] };
  }).data;
}

export const named = ({ name }: Row) => ({ params: { path: { name } } });
