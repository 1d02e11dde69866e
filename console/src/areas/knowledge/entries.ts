import { api } from "@/api/client";
import type { FormProps } from "@/forms/schema";

export const ENTRY_FORM: FormProps = {
  schema: "Entry",
  scope: "entry",
  hidden: ["source"],
  fields: {
    title: { rows: 1 },
    text: { rows: 5 },
    expires_at: { schema: { choices: undefined, type: "string", format: "date-time" } },
  },
};

export const addEntry = (entry: never) =>
  api.POST("/api/knowledge/entries", { params: { query: { replace: false } }, body: [entry] });
