import { onScopeDispose, shallowRef } from "vue";

import { api, got, type Row } from "@/api/client";

const POLL_MS = 800;

/** A generation job, followed until it is over or the component is gone. */
export function useGeneration() {
  const job = shallowRef<Row>();
  let latest = 0;
  onScopeDispose(() => latest++);

  async function follow(started: Row) {
    const mine = ++latest;
    job.value = started;
    while (job.value?.status === "generating") {
      await new Promise((resolve) => setTimeout(resolve, POLL_MS));
      const params = { path: { generation_id: started.id } };
      const now = await got(api.GET("/api/generations/{generation_id}", { params })).catch(() => job.value);
      if (mine !== latest) return;
      job.value = now;
    }
  }

  async function act(action: "retry" | "accept" | "discard") {
    const params = { path: { generation_id: job.value!.id } };
    await follow(await got(api.POST(`/api/generations/{generation_id}/${action}`, { params })));
  }

  return { job, follow, act };
}
