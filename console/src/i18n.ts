import { computed, watchEffect } from "vue";
import { createI18n } from "vue-i18n";

/** Each text is written once in Chinese and once in English, side by side, so neither can be forgotten. */
export type Texts = { [key: string]: readonly [zh: string, en: string] | Texts };
export type Language = "zh" | "en";

type Messages = { [key: string]: string | Messages };

function merged(into: Messages, texts: Texts, side: 0 | 1): Messages {
  for (const [key, text] of Object.entries(texts)) {
    into[key] = Array.isArray(text) ? text[side] : merged((into[key] ?? {}) as Messages, text as Texts, side);
  }
  return into;
}

const all = Object.values(import.meta.glob<Texts>("./**/*texts.ts", { eager: true, import: "default" }));
const side = (which: 0 | 1) => all.reduce<Messages>((into, texts) => merged(into, texts, which), {});

export const i18n = createI18n({
  legacy: false,
  locale: localStorage.getItem("language") ?? (navigator.language.startsWith("zh") ? "zh" : "en"),
  messages: { zh: side(0), en: side(1) } as Record<string, Record<string, string>>,
  missing: (_locale, key) => console.error(`No text for ${key}`),
});

export const t = i18n.global.t;
export const language = computed<Language>({
  get: () => i18n.global.locale.value as Language,
  set: (chosen) => localStorage.setItem("language", (i18n.global.locale.value = chosen)),
});

watchEffect(() => (document.documentElement.lang = language.value));

function find(table: string, name: string, scopes: readonly string[]): string | undefined {
  const key = [...scopes.map((scope) => `${table}In.${scope}.${name}`), `${table}.${name}`].find((each) =>
    i18n.global.te(each),
  );
  return key && t(key);
}

function spelt(name: string): string {
  return name.charAt(0).toUpperCase() + name.slice(1).replaceAll("_", " ");
}

/** A field's name for people: `fieldIn.<scope>.<name>`, or else `field.<name>`. */
export function label(name: string, scopes: readonly string[] = []): string {
  const found = find("field", name, scopes);
  if (!found) console.error(`No text for field.${name}`);
  return found ?? spelt(name);
}

/** For a name that may be a tenant's own, and is then shown as it is. */
export function labelOrName(name: string, scopes: readonly string[] = []): string {
  return find("field", name, scopes) ?? name;
}

export function hint(name: string, scopes: readonly string[] = []): string | undefined {
  return find("hint", name, scopes);
}

/** One of a field's fixed values: `valueIn.<field or record>.<value>`, or else `value.<value>`. */
export function valueLabel(value: unknown, ...fields: string[]): string {
  return find("value", String(value), fields) ?? String(value);
}
