import type { Row } from "@/api/client";

export type Option = { value: string | number | boolean; label: string };

export type Column = {
  /** The row's field, which also names the heading and the slot `#cell-<key>`. */
  key: string;
  label?: string;
  /** By default, a key that ends in `_at` is a time, and `status` is a tag. */
  as?: "text" | "time" | "money" | "count" | "status" | "value" | "code";
  text?: (row: Row) => string;
  width?: number;
  minWidth?: number;
};

export type Filter = {
  /** The query parameter. */
  key: string;
  label?: string;
  /** Fixed values, or options of their own. With neither, it is a text box. */
  options?: readonly (string | Option)[];
  initial?: Option["value"];
};

export type ListProps = {
  /** Given `limit`, `cursor` and the filters that are set, it answers with a page or a plain array. */
  list: (query: Row) => Promise<{ data?: unknown }>;
  columns: Column[];
  filters?: Filter[];
  /** What to do about an empty list. */
  empty?: string;
  /** Where its labels are looked up first: `fieldIn.<scope>.<key>`. */
  scope?: string;
  actionsWidth?: number;
  /** With it, rows have check boxes, and the `toolbar` slot is given `selected`. */
  selectable?: (row: Row) => boolean;
};
