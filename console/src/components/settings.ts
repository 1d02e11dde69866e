import { api, ApiError, got, type Row } from "@/api/client";

/** A `FormCard`'s `load` and `submit` for one group of the tenant's settings, or for those in no group. */
export function settingsOf(group?: string) {
  async function load(): Promise<Row> {
    const settings = await got(api.GET("/api/settings"));
    return group ? settings[group] : settings;
  }

  async function submit(changes: Row): Promise<void> {
    await api.PATCH("/api/settings", { body: group ? { [group]: changes } : changes }).catch((error) => {
      const prefix = new RegExp(`(^|; )${group}\\.`, "g");
      throw error instanceof ApiError ? new ApiError(error.status, error.message.replace(prefix, "$1")) : error;
    });
  }

  return { load, submit };
}
