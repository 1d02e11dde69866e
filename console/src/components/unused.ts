import { ApiError, everything, type Row } from "@/api/client";
import { t } from "@/i18n";

/** Where saving adds or replaces by a key, a new record must not silently take an old one's place. */
export async function requireUnused(list: (query: Row) => Promise<{ data?: unknown }>, key: string, body: Row) {
  if (!body[key]) throw new ApiError(422, `${key}: ${t("cause.required")}`);
  const isTaken = (await everything(list)).some((row) => row[key] === body[key]);
  if (isTaken) throw new ApiError(409, `${key}: ${t("form.keyTaken")}`);
}
