import { useChannelTypes } from "@/areas/channels/types";
import { NOTHING } from "@/components/format";
import { valueLabel } from "@/i18n";
import { can } from "@/session";

/** The name of a type of channel, or of another way in or out, such as `api` or `imported`. */
export function useChannelNames() {
  const types = can("use", "channels") ? useChannelTypes() : undefined;
  return (name: string | null) =>
    !name ? NOTHING : types?.typeOf(name) ? types.nameOf(name) : valueLabel(name, "channel");
}
