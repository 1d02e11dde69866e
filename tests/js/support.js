// The server, its keys and the demo's data come from test_clients.py.
import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";

import { Client } from "@langchain/langgraph-sdk";

export const apiUrl = process.env.LOBSTER_URL;
export const keys = JSON.parse(process.env.LOBSTER_KEYS);

export const ORDER = "A-1024 到哪了";
export const POLICY = "出差住宿标准是多少";
// The model takes a while over this one.
export const SLOW = process.env.LOBSTER_SLOW_MESSAGE;

export const clientOf = (role) => new Client({ apiUrl, apiKey: keys[role], callerOptions: { maxRetries: 0 } });

export const said = (content) => ({ messages: [{ type: "human", content }] });

export async function collect(iterable) {
  const items = [];
  for await (const item of iterable) items.push(item);
  return items;
}

export async function eventually(check, describe = () => "") {
  const deadline = Date.now() + 30_000;
  while (!(await check())) {
    assert.ok(Date.now() < deadline, `the condition never held: ${describe()}`);
    await sleep(10);
  }
}

export async function asStaff(path, body) {
  const headers = { "x-api-key": keys.admin };
  const response = await fetch(`${apiUrl}/api/${path}`, { method: "POST", headers, body: JSON.stringify(body) });
  assert.ok(response.ok, await response.text());
}
