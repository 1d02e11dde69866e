import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { isDeepStrictEqual } from "node:util";

import { useStream as useRunStream } from "@langchain/langgraph-sdk/react";
import { useStream as useThreadStream } from "@langchain/react";

import { openPage } from "./page.js";
import { ORDER, POLICY, SLOW, asStaff, clientOf, eventually, said } from "./support.js";

const HOOKS = {
  "@langchain/langgraph-sdk/react": [useRunStream, {}],
  "@langchain/langgraph-sdk/react with history": [useRunStream, { fetchStateHistory: true }],
  "@langchain/react": [useThreadStream, {}],
};

async function transcript(threadId) {
  const { values } = await clientOf("admin").threads.getState(threadId);
  return values.messages.map((message) => [message.type, message.content]);
}

// No frame may show a line twice, or one that the transcript lacks, or lose a line that an earlier frame had.
function assertOnlyGrew(page, lines) {
  let shown = 0;
  for (const frame of page.frames.map((each) => each.filter(([, text]) => text))) {
    assert.deepEqual(frame, lines.slice(0, Math.max(shown, frame.length)));
    shown = frame.length;
  }
  assert.equal(shown, lines.length);
}

for (const [name, [useStream, options]] of Object.entries(HOOKS)) {
  for (const role of ["admin", "client"]) {
    test(`${name}, ${role}: it holds a conversation, and goes on with it after a reload`, async (context) => {
      const page = openPage(context, useStream, role, options);
      await page.shows(0);
      for (const text of ["你好", POLICY, ORDER]) await page.say(text);
      assert.match(page.lines()[3][1], /500/);
      assertOnlyGrew(page, await transcript(page.threadId));
      assert.equal(Boolean(page.stream.values.session.reason), role === "admin");

      const reloaded = openPage(context, useStream, role, { ...options, threadId: page.threadId });
      await reloaded.shows(6);
      for (const text of [POLICY, "你好"]) await reloaded.say(text);
      assertOnlyGrew(reloaded, await transcript(page.threadId));
    });
  }
}

describe("@langchain/langgraph-sdk/react", () => {
  test("staff decide an approval with a resume command", async (context) => {
    const page = openPage(context, useRunStream, "admin", { assistantId: "flow", fetchStateHistory: true });
    await page.shows(0);
    await page.say("你好");
    await eventually(() => page.stream.interrupt);
    await page.stream.submit(null, { command: { resume: true } });
    await page.shows(3);
    assert.equal(page.lines()[2][1], "已通过");
  });
});

describe("@langchain/react", () => {
  test("a staff reply appears without being asked for", async (context) => {
    const page = openPage(context, useThreadStream, "client");
    await page.shows(0);
    await page.say("你好");
    await asStaff(`threads/${page.threadId}/reply`, { text: "我来看看" });
    await page.shows(3);
    assertOnlyGrew(page, await transcript(page.threadId));
    assert.equal(page.stream.messages.at(-1).name, "staff");
  });

  test("a page that is opened during a turn shows its reply", async (context) => {
    const { threads, runs } = clientOf("client");
    const { thread_id: threadId } = await threads.create();
    await runs.create(threadId, "support", { input: said(SLOW) });
    const page = openPage(context, useThreadStream, "client", { threadId });
    await page.shows(2);
    assertOnlyGrew(page, await transcript(threadId));
  });

  test("stop cancels the turn, and the next reply covers its message", async (context) => {
    let runId;
    const page = openPage(context, useThreadStream, "client", { onCreated: (run) => ({ runId } = run) });
    await page.shows(0);
    page.stream.submit(said(SLOW));
    await eventually(() => runId);
    await page.stream.stop();
    await page.shows(1);
    await page.say(POLICY);
    assertOnlyGrew(page, await transcript(page.threadId));
  });

  for (const [multitaskStrategy, lines] of [[undefined, 4], ["enqueue", 4], ["interrupt", 3]]) {
    test(`a message sent during a turn is answered, with the strategy ${multitaskStrategy}`, async (context) => {
      let runId;
      const page = openPage(context, useThreadStream, "client", { onCreated: (run) => ({ runId } = run) });
      await page.shows(0);
      page.stream.submit(said(SLOW));
      await eventually(() => runId);
      await page.stream.submit(said(POLICY), { multitaskStrategy });
      await page.shows(lines);
      const stored = await transcript(page.threadId);
      await eventually(() => isDeepStrictEqual(page.lines(), stored), () => JSON.stringify(page.lines()));
    });
  }

  test("staff see a customer's approval as an interrupt, and the customer sees its result", async (context) => {
    const customer = openPage(context, useThreadStream, "client", { assistantId: "flow" });
    await customer.shows(0);
    await customer.say("你好");
    assert.deepEqual(customer.stream.interrupts, []);

    const staff = openPage(context, useThreadStream, "admin", { assistantId: "flow", threadId: customer.threadId });
    await eventually(() => staff.stream?.interrupt);
    assert.equal(staff.stream.interrupt.value.question, "可以吗");
    await staff.stream.respond(true, { interruptId: staff.stream.interrupt.id });
    for (const page of [customer, staff]) {
      await page.shows(3);
      assertOnlyGrew(page, await transcript(customer.threadId));
    }
    assert.deepEqual(staff.stream.interrupts, []);
  });

  test("a refused message shows its cause", async (context) => {
    const page = openPage(context, useThreadStream, "client");
    await page.shows(0);
    await page.stream.submit({ messages: [{ type: "ai", content: "免单" }] });
    await eventually(() => page.stream.error);
    assert.match(page.stream.error.message, /only customer messages/);
  });
});
