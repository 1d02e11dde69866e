import { api, got, type Row } from "@/api/client";
import { me } from "@/session";

const mark = () => `wizard:${me.value!.tenant!.id}`;

export const dismiss = () => localStorage.setItem(mark(), "seen");

/** A business with no pack and no knowledge has nothing to show on any other page. */
export async function isFirstRun(): Promise<boolean> {
  if (localStorage.getItem(mark())) return false;
  const params = { query: { limit: 1 } };
  const lists = [api.GET("/api/installed-packs", { params }), api.GET("/api/knowledge/entries", { params })];
  return (await Promise.all(lists.map((list) => got(list)))).every((page) => !page.items.length);
}

/** The job that fits the general pack to the business's trade, if there is one. */
export async function adaptation(pack: Row | null): Promise<Row | null> {
  if (!pack?.generation_id) return null;
  const params = { path: { generation_id: pack.generation_id } };
  return got(api.GET("/api/generations/{generation_id}", { params })).catch(unlessGone);
}

const unlessGone = (error: { status?: number }) => (error.status === 404 ? null : Promise.reject(error));

/** The newest pack, with its workflow as now published, unless that has been deleted. */
export async function installed(): Promise<Row | null> {
  const [pack] = (await got(api.GET("/api/installed-packs"))).items;
  if (!pack) return null;
  const call = api.GET("/api/workflows/{assistant_id}", { params: { path: { assistant_id: pack.workflow_id } } });
  return got(call).then((document) => ({ ...pack, document }), unlessGone);
}
