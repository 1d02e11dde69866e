import createClient from "openapi-fetch";
import { ref, watch } from "vue";

import { inOwnLanguage } from "@/api/wording";
import type { paths } from "@/api/schema";
import { t } from "@/i18n";

/** The API describes what it takes, and most of its answers only as objects. */
// eslint-disable-next-line @typescript-eslint/no-explicit-any
export type Row = Record<string, any>;
export type Page<T = Row> = { items: T[]; next: string | null };

export class ApiError extends Error {
  constructor(
    readonly status: number,
    detail: string,
  ) {
    super(detail);
  }
}

/** Sent as a header and never as a cookie, so no other site can make a request with it. */
export const token = ref(localStorage.getItem("token"));
watch(token, (now) => (now ? localStorage.setItem("token", now) : localStorage.removeItem("token")), { flush: "sync" });

/** `fetch` as whoever is signed in. Anything but a 2xx throws. */
export async function send(request: Request): Promise<Response> {
  const used = token.value;
  if (used) request.headers.set("Authorization", `Bearer ${used}`);
  const response = await fetch(request).catch((error) => {
    throw request.signal.aborted ? error : new ApiError(0, t("common.offline"));
  });
  if (response.ok) return response;
  if (response.status === 401 && used === token.value) token.value = null;
  const body = await response.json().catch(() => ({}));
  throw new ApiError(response.status, inOwnLanguage(body.detail) ?? t("common.offline"));
}

export const api = createClient<paths>({ fetch: send });

export async function got<T = Row>(call: Promise<{ data?: unknown }>): Promise<T> {
  return (await call).data as T;
}

/** Every page of a list that is known to be short, such as the options of a menu. */
export async function everything<T = Row>(list: (query: Row) => Promise<{ data?: unknown }>): Promise<T[]> {
  const items: T[] = [];
  let cursor: string | null | undefined;
  do {
    const page: Page<T> = await got(list({ limit: 1000, cursor }));
    items.push(...page.items);
    cursor = page.next;
  } while (cursor);
  return items;
}

export async function download(path: string, name: string): Promise<void> {
  const href = URL.createObjectURL(await (await send(new Request(path))).blob());
  Object.assign(document.createElement("a"), { href, download: name }).click();
  URL.revokeObjectURL(href);
}
