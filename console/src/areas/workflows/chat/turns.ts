/** A test chat's turns, each with what the engine did in it. */

import { ref, toValue, type MaybeRefOrGetter } from "vue";

import { api, got, type Row } from "@/api/client";
import { inOwnLanguage } from "@/api/wording";
import { events } from "@/api/events";

import { tidied, type Document } from "../canvas/document";

export type Turn = {
  said: string;
  replies: string[];
  /** The graph's nodes, as they ran. */
  steps: string[];
  session?: Row;
  /** Those of this turn alone. */
  outcomes: Row[];
  score?: Row;
  seconds?: number;
  used?: { requests: number; tokens: number; cost: number };
  error?: string;
};

export function useTestChat(document: MaybeRefOrGetter<Document>) {
  const turns = ref<Turn[]>([]);
  /** The document as it was when this chat began. */
  const tried = ref<string>();
  let chat: Row | undefined;
  let spent = { requests: 0, tokens: 0, cost: 0 };

  const fingerprint = () => JSON.stringify({ ...tidied(toValue(document)), layout: undefined });

  function restart() {
    [turns.value, tried.value, chat, spent] = [[], undefined, undefined, { requests: 0, tokens: 0, cost: 0 }];
  }

  async function play(turn: Turn, { thread_id, assistant_id }: Row): Promise<string | undefined> {
    const before = new Set(turns.value.flatMap((each) => each.outcomes.map((outcome) => outcome.key)));
    const body = JSON.stringify({ assistant_id, input: { messages: [turn.said] }, stream_mode: ["updates", "values"] });
    let replyId;
    for await (const { event, data } of events(`/threads/${thread_id}/runs/stream`, { method: "POST", body })) {
      if (event === "error") throw new Error(inOwnLanguage(data.message));
      if (event === "values") turn.session = data.session;
      for (const [node, update] of event === "updates" ? Object.entries<Row | null>(data) : []) {
        turn.steps.push(node);
        for (const reply of update?.messages ?? [])
          [turn.replies, replyId] = [[...turn.replies, reply.content], reply.id];
      }
    }
    turn.outcomes = turn.session!.outcomes.filter((outcome: Row) => !outcome.key || !before.has(outcome.key));
    return replyId;
  }

  /** Scores and cost are other areas' data, which a role may lack. */
  async function account(turn: Turn, thread_id: string, replyId?: string) {
    const params = { query: { thread_id } };
    const [scores, usage] = await Promise.all(
      [api.GET("/api/reply-scores", { params }), api.GET("/api/usage", { params })].map((call) =>
        got(call).catch(() => undefined),
      ),
    );
    turn.score = scores?.items.find((each: Row) => each.message_id === replyId);
    if (!usage) return;
    const { requests, input_tokens, output_tokens, cost } = usage.total;
    const now = { requests, tokens: input_tokens + output_tokens, cost: Number(cost) };
    turn.used = {
      requests: now.requests - spent.requests,
      tokens: now.tokens - spent.tokens,
      cost: now.cost - spent.cost,
    };
    spent = now;
  }

  async function say(said: string, contact_id?: string) {
    if (!chat) {
      const body = tidied(toValue(document)) as never;
      [tried.value, chat] = [
        fingerprint(),
        await got(api.POST("/api/test-chats", { params: { query: { contact_id } }, body })),
      ];
    }
    const turn = turns.value[turns.value.push({ said, replies: [], steps: [], outcomes: [] }) - 1];
    const [began, current] = [performance.now(), chat!];
    try {
      const replyId = await play(turn, current);
      turn.seconds = (performance.now() - began) / 1000;
      await account(turn, current.thread_id, replyId);
    } catch (error) {
      turn.error = (error as Error).message;
    }
  }

  return { turns, say, restart, isOutdated: () => turns.value.length > 0 && tried.value !== fingerprint() };
}
