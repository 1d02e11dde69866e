/** Reading the JSON Schemas that the server publishes, from which every form is made. */

import type { Component, InjectionKey, MaybeRefOrGetter } from "vue";

import { send, type Row } from "@/api/client";
import type { Option } from "@/components/lists";

export type Schema = Row;

export type FieldOptions = {
  /** It takes `v-model`, and the props `id`, `path`, `schema` and `disabled`. */
  widget?: Component;
  /** Choices that the schema cannot know, such as the tenant's workflows. */
  options?: Option[];
  /** With `options`, other text may be typed as well. */
  open?: boolean;
  placeholder?: string;
  /** Lines of a text box. */
  rows?: number;
  /** Whether it applies to the record as it now is. A field that has a value is shown all the same. */
  shown?: (record: Row) => boolean;
  /** Laid over the field's schema. */
  schema?: Schema;
};

export type FormProps = {
  /** A schema, or the name of one in the OpenAPI document. */
  schema: Schema | string;
  /** Where labels and hints are looked up first: `fieldIn.<scope>.<name>`. */
  scope?: string;
  /** These fields alone, in this order. */
  only?: string[];
  /** Not shown, at any depth. Their values are kept. */
  hidden?: string[];
  /** Shown under "More options". */
  advanced?: string[];
  locked?: string[];
  /** By the name of a field's schema, by `Record.field`, or by a field's name at any depth. */
  fields?: Record<string, FieldOptions>;
};

export type FormContext = { form: FormProps; root: Schema; errors: Record<string, string>; shown: Set<string> };
export const FORM: InjectionKey<FormContext> = Symbol();
/** The values that a condition can test, and that wording can use. */
export const SUBJECTS: InjectionKey<MaybeRefOrGetter<Option[]>> = Symbol();

let document: Promise<Schema> | undefined;

/** A schema with all that its references point into. */
export async function rooted(schema: Schema | string): Promise<Schema> {
  if (typeof schema !== "string") return schema;
  document ??= send(new Request("/openapi.json")).then((response) => response.json());
  document.catch(() => (document = undefined));
  const { components } = await document;
  return { ...(components.schemas[`${schema}-Input`] ?? components.schemas[schema]), model: schema, components };
}

/** With references followed, and "or null" set aside, since an empty field already means that. */
export function resolved(schema: Schema, root: Schema): Schema {
  const { $ref, anyOf, oneOf, ...own } = schema;
  if ($ref) {
    const path: string[] = $ref.split("/").slice(1);
    const target = path.reduce((within, name) => within[name], root);
    const model = path.at(-1)!.replace(/-(In|Out)put$/, "");
    return { ...(model === "JsonValue" ? {} : resolved(target, root)), model, ...own };
  }
  const listed: Schema[] | undefined = anyOf ?? oneOf;
  if (!listed) return schema;
  const choices = listed.filter((each) => each.type !== "null").map((each) => resolved(each, root));
  const nullable = choices.length < listed.length;
  if (choices.length === 1) return { ...choices[0], ...own, nullable };
  // A Decimal is a number or a string. It is typed and sent as a string, which keeps it exact.
  if (choices.map((each) => each.type).join() === "number,string") return { type: "string", ...own, nullable };
  if (choices.every((each) => each.enum || "const" in each)) {
    return { enum: choices.flatMap((each) => each.enum ?? [each.const]), ...own, nullable };
  }
  return { choices, ...own, nullable };
}

export function isRecord(value: unknown): value is Row {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** Which of a union's schemas a value is of. */
export function choiceOf(schema: Schema, value: unknown): number {
  const type = Array.isArray(value) ? "array" : typeof value;
  const fits = (choice: Schema) =>
    (choice.type === "integer" ? "number" : choice.type) === type &&
    Object.entries<Schema>(choice.properties ?? {}).every(([name, p]) => !p.const || (value as Row)[name] === p.const);
  return value == null ? -1 : schema.choices.findIndex(fits);
}

export function blankOf(schema: Schema): unknown {
  if (schema.choices) return blankOf(schema.choices[0]);
  if (schema.type === "array") return [];
  if (schema.type !== "object") return schema.type === "boolean" ? false : undefined;
  const fixed = Object.entries<Schema>(schema.properties ?? {}).filter(([, property]) => "const" in property);
  return Object.fromEntries(fixed.map(([name, property]) => [name, property.const]));
}

/** What a form sends: only the schema's own fields, so a listed record can be edited and sent back. */
export function bodyOf(value: unknown, given: Schema, root: Schema): unknown {
  const schema = resolved(given, root);
  if (Array.isArray(value) && schema.items) return value.map((item) => bodyOf(item, schema.items, root));
  if (!isRecord(value) || !schema.properties) return value;
  const kept = Object.entries<Schema>(schema.properties).filter(
    ([name, property]) => value[name] !== undefined && (value[name] !== null || resolved(property, root).nullable),
  );
  return Object.fromEntries(kept.map(([name, property]) => [name, bodyOf(value[name], property, root)]));
}

/** The server says `a.b: cause; c: cause`. Each cause goes to the deepest field that is shown, or else to "". */
export function placed(detail: string, shown: ReadonlySet<string>): Record<string, string> {
  const errors: Record<string, string> = {};
  for (const finding of detail.split(/; (?=[\w.[\]-]+: )/)) {
    // A list whose only record is wrong is also said to be empty.
    if (finding.includes("after validation") && finding !== detail) continue;
    const [, place = "", cause = finding] = /^([^\s:]+): (.*)$/s.exec(finding) ?? [];
    // A form may be one record of the list that its route takes.
    const names = place.replace(/^0\b\.?/, "").split(".");
    while (names.length && !shown.has(names.join("."))) names.pop();
    errors[names.join(".")] ??= names.length || place === "0" ? cause : finding;
  }
  return errors;
}

export function optionsFor(form: FormProps, name: string, schema: Schema): FieldOptions {
  return form.fields?.[schema.model] ?? form.fields?.[`${schema.owner}.${name}`] ?? form.fields?.[name] ?? {};
}

/** How many lines a text box has. None means a single one. */
export function rowsOf(schema: Schema, options: FieldOptions): number {
  const isProse = schema.type === "string" && schema.maxLength >= 500 && !schema.format && !schema.pattern;
  return options.rows ?? (isProse && !options.options ? 3 : 0);
}
