/** The settings under `inbox`, of which each card edits a part. */

import { api, ApiError, got, type Row } from "@/api/client";

export const load = async (): Promise<Row> => (await got(api.GET("/api/settings"))).inbox;

export async function submit(inbox: Row): Promise<void> {
  await api.PATCH("/api/settings", { body: { inbox } }).catch((error) => {
    throw error instanceof ApiError ? new ApiError(error.status, error.message.replace(/(^|; )inbox\./g, "$1")) : error;
  });
}
