/** Keeping the inbox's parts up to date. */

import { inject, onScopeDispose, provide, ref, shallowRef, watch, type InjectionKey } from "vue";

import { got, type Page, type Row } from "@/api/client";
import { useLive } from "@/api/events";

const GATHER_MS = 60;

function newChanges() {
  /** The threads that the latest burst of changes named. */
  const last = shallowRef(new Set<string>());
  let gathered: Set<string> | undefined;
  function note(threadId = "*") {
    if (!gathered) setTimeout(() => ([last.value, gathered] = [gathered!, undefined]), GATHER_MS);
    (gathered ??= new Set()).add(threadId);
  }
  return { last, note };
}

const CHANGES: InjectionKey<ReturnType<typeof newChanges>> = Symbol();

export function followInbox(): void {
  const changes = newChanges();
  provide(CHANGES, changes);
  useLive("/api/inbox/events", ({ data }) => changes.note(data.thread_id ?? undefined));
}

/** Reload when the thread changes, or with none when anything does. Returns what announces a change made here. */
export function useChanges(reload?: () => unknown, threadId?: string): () => void {
  const { last, note } = inject(CHANGES)!;
  watch(last, (named) => (!threadId || named.has(threadId) || named.has("*")) && reload?.());
  return () => note(threadId);
}

/** A browser allows one host six connections over HTTP/1.1, so a tab that is out of sight gives this one up. */
export function followThread(threadId: string, changed: () => void): void {
  let stop: (() => void) | undefined;
  function follow(event?: Event) {
    stop?.();
    stop = document.hidden ? undefined : useLive(`/threads/${threadId}/stream?stream_mode=lifecycle`, changed, changed);
    if (event && stop) changed();
  }
  follow();
  document.addEventListener("visibilitychange", follow);
  onScopeDispose(() => {
    document.removeEventListener("visibilitychange", follow);
    stop?.();
  });
}

/** The start of a list, which grows on request and keeps its length when reloaded. Short pages are read past. */
export function useGrowing(list: (query: Row) => Promise<{ data?: unknown }>, step: number) {
  const [items, next, loading, error] = [shallowRef<Row[]>(), ref<string | null>(), ref(false), ref<string>()];
  let [wanted, latest] = [step, 0];

  async function read(found: Row[], cursor?: string | null): Promise<void> {
    const [mine, showsEachPage] = [++latest, !items.value || found.length > 0];
    loading.value = true;
    try {
      do {
        const page = await got<Page>(list({ limit: Math.min(wanted - found.length, 1000), cursor }));
        if (mine !== latest) return;
        [found, cursor] = [[...found, ...page.items], page.next];
        if (showsEachPage) items.value = found;
      } while (cursor && found.length < wanted);
      [items.value, next.value, error.value] = [found, cursor, undefined];
    } catch (failure) {
      if (mine === latest) error.value = (failure as Error).message;
    } finally {
      if (mine === latest) loading.value = false;
    }
  }

  function more() {
    wanted += step;
    return read(items.value!, next.value);
  }

  onScopeDispose(() => latest++);
  void read([]);
  return { items, next, loading, error, more, reload: () => read([]) };
}
