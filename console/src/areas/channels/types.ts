/** Channel types, and one form for a channel's settings together with its type's config. */

import { computed } from "vue";

import { api, ApiError, everything, type Row } from "@/api/client";
import { useLoaded } from "@/components/feedback";
import type { Schema } from "@/forms/schema";
import { language } from "@/i18n";

const PREFIX = "config.";
const RARE = [
  "timeout",
  "base_url",
  "data_url",
  "files_url",
  "ca_certificate",
  "shared_key",
  "folder",
  "max_characters",
];

export function useChannelTypes() {
  const { data } = useLoaded(() => everything((query) => api.GET("/api/channel-types", { params: { query } })));
  const types = computed(() => data.value ?? []);
  const typeOf = (name: string) => types.value.find((each) => each.type === name);
  return { types, typeOf, nameOf: (name: string): string => typeOf(name)?.label[language.value] ?? name };
}

/** Whether another company's platform is at the far end, which a double stood in for in the tests. */
export const isThirdParty = (type: Row): boolean => type.way !== "bridged" && !["test", "web"].includes(type.type);

export const flat = (config: Row): Row =>
  Object.fromEntries(Object.entries(config).map(([name, it]) => [PREFIX + name, it]));

export function formSchema(settings: Schema, config: Schema): Schema {
  const { name, assistant_id, ...rest } = settings.properties;
  delete rest.type;
  delete rest.config;
  return {
    ...settings,
    model: config.title,
    $defs: config.$defs,
    properties: { name, assistant_id, ...flat(config.properties ?? {}), ...rest },
    required: ["assistant_id", ...(config.required ?? []).map((each: string) => PREFIX + each)],
  };
}

export function rareFields(config: Schema): string[] {
  const rare = RARE.filter((name) => !config.required?.includes(name)).map((name) => PREFIX + name);
  return [...rare, "only_bound", "burst_seconds", "pace", "fallback_id"];
}

export function split(body: Row): { settings: Row; config: Row } {
  const [settings, config]: Row[] = [{}, {}];
  for (const [name, value] of Object.entries(body))
    (name.startsWith(PREFIX) ? config : settings)[name.replace(PREFIX, "")] = value;
  return { settings, config };
}

/** The server names a config's fields without their place in the channel. */
export function relocated(error: unknown): never {
  const causes = error instanceof ApiError && /^The config of .*? is wrong: (.*)/s.exec(error.message)?.[1];
  throw causes ? new ApiError(422, causes.replace(/(^|; )(?=[\w.]+: )/g, `$1${PREFIX}`)) : error;
}
