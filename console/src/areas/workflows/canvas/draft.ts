/** The document being edited: its history for undo, and saving it without overwriting anyone else's work. */

import { computed, onScopeDispose, ref, shallowRef } from "vue";

import { api, ApiError, got, type Row } from "@/api/client";
import { inOwnLanguage } from "@/api/wording";

import { tidied, type Document, type Finding } from "./document";

function worded(finding: Finding): Finding {
  const say = (text: string) => inOwnLanguage(text).replaceAll("`", "");
  return { ...finding, problem: say(finding.problem), mend: say(finding.mend) };
}

const SAVE_AFTER_MS = 700;
const ONE_STEP_MS = 1500;
const STEPS_KEPT = 200;

async function orNothing(call: Promise<{ data?: unknown }>): Promise<Row | undefined> {
  return got(call).catch((error) => (error.status === 404 ? undefined : Promise.reject(error)));
}

export function useDraft(slug: string) {
  const path = { slug };
  const document = shallowRef<Document>();
  const [past, future] = [shallowRef<Document[]>([]), shallowRef<Document[]>([])];
  const findings = shallowRef<Finding[]>([]);
  /** The published version, the one that this is based on, and when the draft was last saved. */
  const [version, base, savedAt] = [ref(0), ref(0), ref<string>()];
  const saved = shallowRef<Document>();
  const trouble = ref<{ isConflict: boolean; message: string }>();
  const isDirty = computed(() => document.value !== saved.value);

  let timer: number | undefined;
  let saving = Promise.resolve();
  let last = { what: "", at: 0 };

  async function fetched() {
    const params = { path: { assistant_id: slug } };
    const [draft, assistant] = await Promise.all([
      orNothing(api.GET("/api/workflow-drafts/{slug}", { params: { path } })),
      orNothing(api.GET("/assistants/{assistant_id}", { params })),
    ]);
    [version.value, savedAt.value] = [assistant?.version ?? 0, draft?.updated_at];
    return draft;
  }

  async function load() {
    clearTimeout(timer);
    const draft = await fetched();
    const params = { path: { assistant_id: slug, version: version.value || 1 } };
    const loaded =
      draft?.document ?? (await got(api.GET("/api/workflows/{assistant_id}/versions/{version}", { params })));
    findings.value = (draft ?? (await got<Row>(api.POST("/api/workflow-checks", { body: loaded })))).findings;
    [document.value, saved.value, base.value] = [loaded, loaded, draft?.base_version ?? version.value];
    [past.value, future.value, trouble.value] = [[], [], undefined];
  }

  async function send() {
    const sent = document.value;
    if (!sent || sent === saved.value || trouble.value?.isConflict) return;
    try {
      const query = { base_version: base.value, replaces: savedAt.value ?? "nothing" };
      const answer = await got(
        api.PUT("/api/workflow-drafts/{slug}", { params: { path, query }, body: tidied(sent) as never }),
      );
      [saved.value, savedAt.value, findings.value, trouble.value] = [
        sent,
        answer.updated_at,
        answer.findings,
        undefined,
      ];
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      trouble.value = { isConflict: error.status === 409, message: error.message };
    }
  }

  /** Whether all is saved. */
  async function save(): Promise<boolean> {
    clearTimeout(timer);
    await (saving = saving.then(send));
    return !isDirty.value;
  }

  function show(next: Document) {
    document.value = next;
    clearTimeout(timer);
    timer = window.setTimeout(save, SAVE_AFTER_MS);
  }

  /** Quick changes of one `what`, such as typing in a form, are undone together. */
  function change(next: Document, what = "") {
    if (!what || what !== last.what || Date.now() - last.at > ONE_STEP_MS) {
      past.value = [...past.value, document.value!].slice(-STEPS_KEPT);
    }
    [future.value, last] = [[], { what, at: Date.now() }];
    show(next);
  }

  function travel(from: typeof past, to: typeof past) {
    const next = from.value.at(-1);
    if (!next) return;
    [to.value, from.value, last] = [[...to.value, document.value!], from.value.slice(0, -1), { what: "", at: 0 }];
    show(next);
  }

  /** After a conflict, on purpose: this document replaces whatever was saved or published meanwhile. */
  async function keepMine() {
    await fetched();
    [base.value, saved.value, trouble.value] = [version.value, undefined, undefined];
    await save();
  }

  async function publish(): Promise<Row | undefined> {
    if (!(await save())) return;
    try {
      const query = { replaces: savedAt.value };
      const published = await got(api.POST("/api/workflow-drafts/{slug}/publish", { params: { path, query } }));
      [version.value, base.value, savedAt.value] = [published.version, published.version, undefined];
      return published;
    } catch (error) {
      if (!(error instanceof ApiError && [404, 409].includes(error.status))) throw error;
      trouble.value = { isConflict: true, message: error.message };
    }
  }

  async function discard() {
    clearTimeout(timer);
    await saving;
    await api.DELETE("/api/workflow-drafts/{slug}", { params: { path } });
    saved.value = document.value;
  }

  const warn = (event: Event) => isDirty.value && event.preventDefault();
  addEventListener("beforeunload", warn);
  onScopeDispose(() => removeEventListener("beforeunload", warn));

  return {
    findings: computed(() => findings.value.map(worded)),
    ...{ document, version, trouble, isDirty, past, future },
    ...{ load, change, save, keepMine, publish, discard },
    hasDraft: computed(() => Boolean(savedAt.value) || isDirty.value),
    undo: () => travel(past, future),
    redo: () => travel(future, past),
  };
}
