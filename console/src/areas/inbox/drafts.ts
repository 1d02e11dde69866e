/** What has been typed in each chat, kept while the person looks at another. */

import { reactive } from "vue";

type Draft = { text: string; tried?: { text: string; id: string } };

const drafts = reactive<Record<string, Draft>>({});

export function draftOf(threadId: string): Draft {
  drafts[threadId] ??= { text: "" };
  return drafts[threadId];
}

export function addToDraft(threadId: string, text: string): void {
  const draft = draftOf(threadId);
  draft.text = [draft.text.trim(), text].filter(Boolean).join("\n");
}

/** The same words keep their id until they are known to have arrived, so trying again never doubles them. */
export function attemptOf(draft: Draft): { text: string; id: string } {
  const text = draft.text.trim();
  if (draft.tried?.text !== text)
    draft.tried = { text, id: `staff-${crypto.getRandomValues(new Uint32Array(4)).join("-")}` };
  return draft.tried;
}
