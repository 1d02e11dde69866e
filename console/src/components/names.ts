import { ApiError, everything, type Row } from "@/api/client";
import type { ListProps } from "@/components/lists";
import { t } from "@/i18n";

/** Where saving under a name replaces what has it, "New" must not. */
export async function requireUnused(list: ListProps["list"], { name }: Row): Promise<void> {
  if (!name?.trim()) throw new ApiError(422, "name: Field required");
  if ((await everything(list)).some((each) => each.name === name.trim()))
    throw new ApiError(409, `name: ${t("form.keyTaken")}`);
}
