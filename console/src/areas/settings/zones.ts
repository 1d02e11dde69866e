import type { FieldOptions } from "@/forms/schema";

export const ZONES: FieldOptions = {
  options: Intl.supportedValuesOf("timeZone").map((zone) => ({ value: zone, label: zone })),
  open: true,
};
