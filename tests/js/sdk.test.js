import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { randomUUID } from "node:crypto";
import { readFileSync } from "node:fs";
import { test } from "node:test";

import { ORDER, POLICY, SLOW, apiUrl, clientOf, collect, keys, said } from "./support.js";

const types = (values) => values.messages.map((message) => message.type);

for (const role of ["admin", "client"]) {
  test(`${role}: a conversation by stream, wait and join is in the state and the history`, async () => {
    const { threads, runs } = clientOf(role);
    const { thread_id: id } = await threads.create({ metadata: { contact_id: "demo" } });

    const streamMode = ["values", "messages-tuple"];
    const parts = await collect(runs.stream(id, "support", { input: said(ORDER), streamMode }));
    const streamed = parts.filter((part) => part.event === "messages").map((part) => part.data[0]);
    const first = parts.findLast((part) => part.event === "values").data;
    assert.deepEqual(streamed, first.messages.slice(1));
    assert.equal(first.session.route, "order");
    assert.equal(Boolean(first.session.reason), role === "admin");

    const second = await runs.wait(id, "support", { input: said(POLICY) });
    assert.match(second.messages.at(-1).content, /500/);

    const run = await runs.create(id, "support", { input: said("你好") });
    const third = await runs.join(id, run.run_id);
    assert.deepEqual(types(third), ["human", "ai", "human", "ai", "human", "ai"]);
    assert.equal((await runs.get(id, run.run_id)).status, "success");
    const rejoined = await collect(runs.joinStream(id, run.run_id));
    assert.deepEqual(rejoined.findLast((part) => part.event === "values").data, third);

    assert.deepEqual((await threads.getState(id)).values, third);
    const history = await threads.getHistory(id);
    assert.deepEqual(
      history.map((state) => state.values.messages.length),
      [6, 4, 2],
    );
  });

  test(`${role}: a cancelled run gives no reply`, async () => {
    const { threads, runs } = clientOf(role);
    const { thread_id: id } = await threads.create();
    const run = await runs.create(id, "support", { input: said(SLOW) });
    await runs.cancel(id, run.run_id, true);
    assert.equal((await runs.get(id, run.run_id)).status, "interrupted");
    assert.deepEqual(types((await threads.getState(id)).values), ["human"]);
  });

  test(`${role}: a thread stream gives the reply and the values`, async () => {
    const thread = clientOf(role).threads.stream({ assistantId: "support" });
    try {
      await thread.run.start({ input: said(POLICY) });
      const texts = [];
      for await (const message of thread.messages) texts.push(await message.text);
      assert.deepEqual(texts, [(await thread.output).messages.at(-1).text]);
      assert.match(texts[0], /500/);
    } finally {
      await thread.close();
    }
  });
}

test("the store keeps, finds and deletes an item, for managers only", async () => {
  const { store } = clientOf("admin");
  const namespace = ["notes", randomUUID()];
  await store.putItem(namespace, "a", { colour: "red" });
  await store.putItem(namespace, "b", { colour: "blue" });
  assert.deepEqual((await store.getItem(namespace, "a")).value, { colour: "red" });
  const { items } = await store.searchItems(namespace, { filter: { colour: "blue" } });
  assert.deepEqual(
    items.map((item) => item.key),
    ["b"],
  );
  assert.deepEqual((await store.listNamespaces({ prefix: namespace })).namespaces, [namespace]);
  await assert.rejects(clientOf("client").store.getItem(namespace, "a"), { status: 403 });
  await store.deleteItem(namespace, "a");
  assert.equal(await store.getItem(namespace, "a"), null);
});

test("the examples in the docs run as they are written", () => {
  const page = readFileSync(new URL("../../docs/clients.md", import.meta.url), "utf8");
  const code = [...page.matchAll(/```js\n(.*?)```/gs)].map((block) => block[1]).join("");
  const input = code.replace(/apiUrl: ".*?"/, `apiUrl: "${apiUrl}"`);
  assert.ok(input.includes(apiUrl));
  const env = { ...process.env, LOBSTER_DEMO_KEY: keys.admin };
  assert.match(execFileSync(process.execPath, ["--input-type=module"], { input, env, encoding: "utf8" }), /SF1024001/);
});

test("an assistant and its cron are made, changed and deleted", async () => {
  const { assistants, crons } = clientOf("admin");
  const { assistant_id: id } = await assistants.create({ graphId: "support", name: "Night desk" });
  assert.equal((await assistants.update(id, { metadata: { shift: "night" } })).version, 2);
  const cron = await crons.create(id, { schedule: "0 0 29 2 *", input: said("你好") });
  assert.equal((await crons.update(cron.cron_id, { enabled: false })).next_run_date, null);
  assert.equal(await crons.count({ assistantId: id }), 1);
  await assert.rejects(assistants.delete(id), /crons/);
  await crons.delete(cron.cron_id);
  await assistants.delete(id);
  assert.deepEqual(await assistants.search({ metadata: { shift: "night" } }), []);
});
