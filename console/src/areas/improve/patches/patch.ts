import type { Row } from "@/api/client";
import type { FormProps } from "@/forms/schema";

import { scope } from "../shared";

export const isOpen = (patch: Row) => ["pending", "testing"].includes(patch.status);

export const reasonForm = (schema: string): FormProps => ({ schema, scope, only: ["reason"] });

/** What it changes, within its workflow if it has one. */
export function subjectOf(patch: Row): string {
  const { node, name, key, segment } = patch.options[0].change;
  return [node ?? name ?? key, segment].filter(Boolean).join(" · ");
}

/** One option's diff, as a list of changes. */
export function changesOf(patch: Row, option: number): Row[] {
  const fields: Row[] = patch.options[option].diff;
  const lacks = (side: string) => fields.every((field) => field[side] == null);
  const change = lacks("before") ? "added" : lacks("after") ? "removed" : "changed";
  const kind = ["prompt", "skill"].includes(patch.kind) ? patch.kind : "node";
  return [{ change, kind, name: subjectOf(patch), fields }];
}
