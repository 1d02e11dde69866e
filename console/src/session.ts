import { shallowRef, watch } from "vue";

import { api, got, token, type Row } from "@/api/client";

type Level = "none" | "use" | "manage";
export type Me = { role: string; staff: Row | null; tenant: Row | null; areas: Record<string, Level> };

export const me = shallowRef<Me>();

// Nothing that one person loaded is left for the next, whether they signed out here, in another tab, or by expiry.
const restart = () => me.value && location.reload();
watch(token, restart);
addEventListener("storage", (event) => event.key === "token" && restart());

export async function loadMe(): Promise<void> {
  me.value = await got<Me>(api.GET("/api/me"));
}

export async function signOut(): Promise<void> {
  if (me.value?.staff) await api.POST("/api/sign-out");
  token.value = null;
}

/** The server decides. This only keeps what it would refuse off the screen. */
export function can(level: "use" | "manage", area: string): boolean {
  return [level, "manage"].includes(me.value?.areas[area] ?? "none");
}

export const isAdmin = () => me.value?.role === "admin";
export const isPlatform = () => me.value?.role === "platform";
