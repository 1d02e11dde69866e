const $ = (id) => document.getElementById(id);
const texts = document.body.dataset;
const isFramed = parent !== window;
const given = Object.fromEntries(new URLSearchParams(isFramed ? location.hash.slice(1) : ""));
const customer = given.id ? given : null;
const OWN_KEY = `lobster:${location.pathname}`;
// A frame knows only what its page has kept, so no site can learn the token of another.
const memory = quietly(() => JSON.parse(isFramed ? given.memory : localStorage.getItem(OWN_KEY))) ?? {};
const LINK = /(https?:\/\/[\w-][!#-&(-;=?-~]*[\w/=#&%+~-])/;
const PICTURE_SIDE = 1600;
const PICTURE_CHARS = 900_000;
// The server sends a heartbeat every 5 seconds.
const SILENCE = 20_000;

const shown = new Map();
const outbox = [];
let token, admitting, older, listening, sending, stop;
let caughtUp = false;

const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
const backOff = (tries) => pause(Math.min(500 * 2 ** tries, 15_000) * (1 + Math.random() / 2));
const tell = (key) => ($("notice").textContent = texts[key] ?? "");
const progress = (key) => keepingPlace(() => ($("progress").textContent = texts[key] ?? ""));

function remember(changes) {
  if (customer) return; // Nothing of theirs may be left for the next user of the browser.
  const text = JSON.stringify(Object.assign(memory, changes));
  if (isFramed) parent.postMessage({ memory: text }, "*");
  else quietly(() => localStorage.setItem(OWN_KEY, text));
}

/** Where storage is blocked, a chat lasts as long as its page. */
function quietly(use) {
  try {
    return use();
  } catch {
    return null;
  }
}

async function call(path, body, signal = AbortSignal.timeout?.(30_000)) {
  const sent = body && { method: "POST", body: JSON.stringify(body) };
  const response = await fetch(path, { headers: { "x-visitor-token": token ?? "" }, signal, ...sent });
  if (!response.ok) throw response;
  return response;
}

function admit() {
  admitting ??= (async () => {
    try {
      const known = customer ? { customer } : { token: memory.token || null };
      token = (await (await call("visitors", known)).json()).token;
      remember({ token });
    } finally {
      admitting = null;
    }
  })();
  return admitting;
}

/** Says what is wrong, and returns whether trying again can help. */
function mayPass({ status }) {
  if (status === 401 && !customer) {
    token = null;
    remember({ token, read: 0 });
    return true;
  }
  const notices = { 401: "expired", 403: "closed", 404: "closed", 429: "slow" };
  const passes = !status || status === 429 || status >= 500;
  tell(notices[status] ?? (passes ? "offline" : null));
  return passes;
}

function keepingPlace(change) {
  const box = $("scroll");
  const atEnd = box.scrollHeight - box.scrollTop - box.clientHeight < 80;
  change();
  if (atEnd) box.scrollTop = box.scrollHeight;
}

function write(bubble, text) {
  const pieces = text.split(LINK).map((piece, n) => {
    if (n % 2 === 0) return piece;
    const link = { href: piece, textContent: piece, target: "_blank", rel: "noopener noreferrer" };
    return Object.assign(document.createElement("a"), link);
  });
  bubble.replaceChildren(...pieces);
}

function rate(row, rating) {
  for (const button of row.querySelectorAll("[value]")) button.setAttribute("aria-pressed", button.value === rating);
}

function rowFor({ id, author, text, at }) {
  const row = $("message").content.firstElementChild.cloneNode(true);
  const when = new Date(at);
  const day = when.toDateString() === new Date().toDateString() ? {} : { month: "short", day: "numeric" };
  const time = when.toLocaleString(document.documentElement.lang, { ...day, hour: "numeric", minute: "2-digit" });
  row.classList.add(author);
  row.querySelector(".author").textContent = texts[author];
  row.querySelector("time").textContent = time;
  write(row.querySelector(".bubble"), text);
  for (const button of row.querySelectorAll("[value]")) {
    if (author !== "assistant") button.remove();
    button.onclick = () =>
      call("feedback", { message_id: id, rating: button.value }).then(() => rate(row, button.value), mayPass);
  }
  return row;
}

function showPicture(row, src) {
  const image = Object.assign(new Image(), { src });
  image.onload = () => keepingPlace(() => Object.assign(row.querySelector("img"), { src, hidden: false }));
}

function show(messages) {
  keepingPlace(() => {
    for (const message of messages) {
      const entry = shown.get(message.id) ?? { row: rowFor(message) };
      shown.set(message.id, Object.assign(entry, message));
      entry.row.classList.toggle("sending", message.place === Infinity);
      rate(entry.row, message.rating);
      if (message.has_picture && !entry.picture) {
        entry.picture = call(`pictures/${message.id}`)
          .then(async (response) => showPicture(entry.row, URL.createObjectURL(await response.blob())))
          .catch(() => (entry.picture = null));
      }
    }
    // Only a row that is out of place moves, so that a screen reader hears each once.
    [...shown.values()]
      .sort((one, other) => one.place - other.place || 0)
      .forEach(({ row }, n) => $("log").children[n] === row || $("log").insertBefore(row, $("log").children[n]));
  });
  markRead();
}

function showPage({ items, next }) {
  // A page that touches nothing shown may have left a gap, which the button then fills.
  if (!items.some(({ id }) => shown.get(id)?.place < Infinity)) older = next;
  $("earlier").hidden = !older;
  show(items.reverse());
}

let read = memory.read ?? 0;
function markRead() {
  const last = Math.max(0, ...[...shown.values()].filter((it) => it.author !== "customer").map((it) => it.place));
  if (last > read && (!$("panel").hidden || (customer && !caughtUp))) remember({ read: (read = last) });
  $("dot").hidden = last <= read;
  $("unread").textContent = last > read ? $("unread").dataset.text : "";
}

async function hear(response, watchdog) {
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  for (let rest = "", chunk; !(chunk = await reader.read()).done; ) {
    watchdog();
    const events = (rest + chunk.value).split("\r\n\r\n");
    rest = events.pop();
    for (const event of events) {
      const [, name, data] = event.match(/^event: (\w+)\r\ndata: (.*)/) ?? [];
      if (name === "progress") progress(JSON.parse(data));
      if (name !== "messages") continue;
      showPage(JSON.parse(data));
      caughtUp = true;
      $("log").removeAttribute("aria-live");
    }
  }
}

async function listen() {
  if (listening) return;
  listening = true;
  for (let tries = 0; !document.hidden && (customer || token || memory.token); await backOff(tries++)) {
    stop = new AbortController();
    let timer;
    const watchdog = () => {
      clearTimeout(timer);
      timer = setTimeout(() => stop.abort(), SILENCE);
    };
    try {
      watchdog();
      if (!token) await admit();
      const hasWritten = shown.size > outbox.length;
      const response = await call("stream", null, stop.signal);
      tell(null);
      // There is no thread to follow, unless their first message was stored meanwhile.
      if (response.status === 204 && (hasWritten || shown.size === outbox.length)) break;
      tries = 0;
      if (response.status !== 204) await hear(response, watchdog);
    } catch (error) {
      if (!document.hidden && !mayPass(error)) break;
    } finally {
      clearTimeout(timer);
    }
    progress(null);
  }
  listening = false;
}

/** One at a time and in order. A message keeps its id, so the server counts a repeat once. */
async function flush() {
  if (sending) return;
  sending = true;
  for (let tries = 0; outbox.length; ) {
    const { row } = shown.get(outbox[0].id);
    try {
      if (!token) await admit();
      await call("messages", outbox[0]);
      row.classList.remove("sending");
      tell(null);
    } catch (error) {
      if (mayPass(error)) {
        await backOff(tries++);
        continue;
      }
      row.querySelector(".again").hidden = false;
    }
    outbox.shift();
    tries = 0;
    listen();
  }
  sending = false;
}

function send(text, picture) {
  const id = crypto.getRandomValues(new Uint32Array(4)).join("-");
  show([{ id, author: "customer", text, at: Date.now(), place: Infinity }]);
  const entry = Object.assign(shown.get(id), { picture });
  const again = entry.row.querySelector(".again");
  if (picture) showPicture(entry.row, picture);
  again.onclick = () => {
    again.hidden = true;
    outbox.push({ id, text, picture });
    flush();
  };
  again.onclick();
  $("scroll").scrollTop = $("scroll").scrollHeight;
}

/** Drawing it anew fits it into a request, and drops the place where it was taken. */
async function sendPicture(file) {
  const image = await createImageBitmap(file).catch(() => null);
  if (!image) return tell("bad_picture");
  for (let scale = Math.min(1, PICTURE_SIDE / Math.max(image.width, image.height)); ; scale *= 0.7) {
    const [width, height] = [image.width, image.height].map((side) => Math.ceil(side * scale));
    const pen = Object.assign(document.createElement("canvas"), { width, height }).getContext("2d");
    pen.fillStyle = "#fff";
    pen.fillRect(0, 0, width, height);
    pen.drawImage(image, 0, 0, width, height);
    const picture = pen.canvas.toDataURL("image/jpeg", 0.85);
    if (picture.length <= PICTURE_CHARS) return send("", picture);
  }
}

function setOpen(isOpen) {
  $("panel").hidden = !isOpen;
  $("open").hidden = isOpen;
  parent.postMessage({ state: isOpen ? "open" : "closed", title: document.title }, "*");
  markRead();
  listen();
}

$("open").onclick = () => {
  setOpen(true);
  // A phone's keyboard would cover what there is to read.
  $(matchMedia("(pointer: coarse)").matches ? "close" : "text").focus();
};
$("close").onclick = () => {
  setOpen(false);
  $("open").focus();
};
$("panel").onkeydown = (event) => {
  if (event.key === "Escape" && !event.isComposing && isFramed) $("close").click();
};
$("form").onsubmit = (event) => {
  event.preventDefault();
  if ($("text").value.trim()) send($("text").value.trim());
  $("text").value = "";
  $("text").focus();
};
$("text").onkeydown = (event) => {
  // Enter also picks a candidate in a Chinese input method, which Safari reports only as the code 229.
  if (event.key !== "Enter" || event.shiftKey || event.isComposing || event.keyCode === 229) return;
  event.preventDefault();
  $("send").click();
};
$("attach").onclick = () => $("file").click();
$("file").onchange = async () => {
  if ($("file").files[0]) await sendPicture($("file").files[0]);
  $("file").value = "";
};
$("earlier").onclick = async () => {
  const page = await call(`messages?limit=50&cursor=${older}`).then((response) => response.json(), mayPass);
  if (!page.items) return;
  older = page.next;
  showPage(page);
};
addEventListener("resize", () => ($("scroll").scrollTop = $("scroll").scrollHeight));
addEventListener("message", ({ source, data }) => {
  if (source !== parent || customer || token || !data?.memory) return;
  Object.assign(memory, JSON.parse(data.memory)); // They have begun to chat in another tab.
  listen();
});
// A browser has few connections to one host, and tabs in the background must not use them up.
document.addEventListener("visibilitychange", () => (document.hidden ? stop?.abort() : listen()));

const [red, green, blue] = texts.color.match(/\w\w/g).map((hex) => (parseInt(hex, 16) / 255) ** 2.2);
document.body.style.setProperty("--brand", texts.color);
document.body.style.setProperty("--ink", 0.2126 * red + 0.7152 * green + 0.0722 * blue > 0.18 ? "#000" : "#fff");
if ($("greeting")) write($("greeting").firstChild, $("greeting").textContent);
// The history that a page begins with is not news.
if (customer || memory.token) $("log").setAttribute("aria-live", "off");
$("close").hidden = !isFramed;
setOpen(!isFramed);
