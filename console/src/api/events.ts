import { EventSourceParserStream } from "eventsource-parser/stream";
import { onScopeDispose } from "vue";

import { ApiError, send, type Row } from "@/api/client";

export type ServerEvent = { event: string; data: Row; id?: string };

const RETRY_MS = 2000;

/** Server-sent events. The browser's own `EventSource` can neither post nor send a header. */
export async function* events(path: string, init: RequestInit = {}): AsyncGenerator<ServerEvent> {
  const { body } = await send(new Request(path, init));
  const reader = body!.pipeThrough(new TextDecoderStream()).pipeThrough(new EventSourceParserStream()).getReader();
  for (let part = await reader.read(); !part.done; part = await reader.read()) {
    yield { event: part.value.event ?? "message", data: JSON.parse(part.value.data), id: part.value.id };
  }
}

/** Listen for as long as the component lives, reconnecting from the last event. Returns what stops it sooner. */
export function useLive(path: string, hear: (event: ServerEvent) => void, reconnecting?: () => void): () => void {
  const stopping = new AbortController();
  const headers: Record<string, string> = {};
  void (async () => {
    while (!stopping.signal.aborted) {
      try {
        for await (const event of events(path, { headers, signal: stopping.signal })) {
          if (event.id) headers["Last-Event-ID"] = event.id;
          hear(event);
        }
      } catch (error) {
        if (error instanceof ApiError && [401, 403, 404].includes(error.status)) return;
      }
      await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
      if (!stopping.signal.aborted) reconnecting?.();
    }
  })();
  onScopeDispose(() => stopping.abort(), true);
  return () => stopping.abort();
}
