/** The tenant's things as a menu's options, and their names for lists that hold only an id. */

import { computed } from "vue";

import { api, everything, got, type Row } from "@/api/client";
import { useLoaded } from "@/components/feedback";
import type { Option } from "@/components/lists";
import { can } from "@/session";

export function usePicker(load: () => Promise<Option[]>) {
  const { data, reload } = useLoaded(load);
  const options = computed(() => data.value ?? []);
  const nameOf = (id: unknown): string => options.value.find((option) => option.value === id)?.label ?? "";
  return { options, nameOf, reload };
}

export function useWorkflows() {
  return usePicker(async () => {
    const found = await got<Row[]>(api.POST("/assistants/search", { body: { limit: 1000 } }));
    return found.map((each) => ({ value: each.assistant_id, label: each.name }));
  });
}

export function useSegments() {
  return usePicker(async () => {
    const found = await everything((query) => api.GET("/api/segments", { params: { query } }));
    return found.map(({ name }) => ({ value: name, label: name }));
  });
}

export function useColleagues() {
  return usePicker(async () => {
    const found = await everything((query) => api.GET("/api/colleagues", { params: { query } }));
    return found.map(({ id, name }) => ({ value: id, label: name }));
  });
}

/** Empty for someone who may not list them. */
export function useChannels() {
  return usePicker(async () => {
    const found = can("manage", "channels")
      ? await everything((query) => api.GET("/api/channels", { params: { query } }))
      : [];
    return found.map(({ id, name }) => ({ value: id, label: name }));
  });
}
