// A chat page as an application would write it, rendered by React into a document.
import assert from "node:assert/strict";

import { JSDOM } from "jsdom";
import { createElement as h, useEffect, useState } from "react";

import { apiUrl, eventually, keys, said } from "./support.js";

const { window } = new JSDOM("", { url: apiUrl });
Object.assign(globalThis, { window, document: window.document });
globalThis.navigator ??= window.navigator;
const { createRoot } = await import("react-dom/client"); // It looks for `window` as it loads.

const textOf = ({ content }) => (typeof content === "string" ? content : content.map((block) => block.text).join(""));

export function openPage(context, useStream, role, options = {}) {
  const element = document.createElement("div");
  const lines = () => [...element.querySelectorAll("li")].map((line) => [line.className, line.textContent]);
  const page = { lines, frames: [] };

  function Chat() {
    const [threadId, onThreadId] = useState(options.threadId ?? null);
    const stream = useStream({ apiUrl, apiKey: keys[role], assistantId: "support", ...options, threadId, onThreadId });
    useEffect(() => {
      Object.assign(page, { stream, threadId }).frames.push(lines());
    });
    const line = (message, place) => h("li", { key: place, className: message.type }, textOf(message));
    return h("ul", null, stream.messages.map(line));
  }

  page.shows = (count) =>
    eventually(
      () => {
        assert.ifError(page.stream?.error);
        return page.stream && !page.stream.isLoading && !page.stream.isThreadLoading && lines().length === count;
      },
      () => JSON.stringify({ lines: lines(), isLoading: page.stream?.isLoading }),
    );

  page.say = async (text) => {
    const before = lines().length;
    await page.stream.submit(said(text));
    await page.shows(before + 2);
  };

  const root = createRoot(element);
  root.render(h(Chat));
  context.after(() => root.unmount());
  return page;
}
