"use strict";
const POLL_MS = 2500;
const QR_MS = 25 * 60 * 1000;
const one = (selector) => document.querySelector(selector);
const all = (selector) => Array.from(document.querySelectorAll(selector));
const { version, state } = one("main").dataset;
const tell = (key) => { one("#message").textContent = key ? one("#pay").dataset[key] : ""; };
let qrTimer;

function hideQr() {
  clearTimeout(qrTimer);
  one("#qr").hidden = true;
}

function showQr(image, caption) {
  Object.assign(one("#qr img"), { src: image, alt: caption });
  one("#qr figcaption").textContent = caption;
  one("#qr").hidden = false;
  one("#qr").scrollIntoView({ block: "nearest" });
  qrTimer = setTimeout(hideQr, QR_MS);
}

async function payInWechat(parameters) {
  if (!window.WeixinJSBridge) await new Promise((ready) => document.addEventListener("WeixinJSBridgeReady", ready));
  const result = await new Promise((done) => window.WeixinJSBridge.invoke("getBrandWCPayRequest", parameters, done));
  // Even "ok" is only the phone's word. The page turns to paid when the server says so.
  if (result.err_msg.endsWith(":ok")) tell("checking");
  else if (!result.err_msg.endsWith(":cancel")) tell("failed");
}

async function pay(button, code) {
  const hold = (held) => all("button, input").forEach((control) => { control.disabled = held; });
  hold(true);
  hideQr();
  tell();
  try {
    const body = JSON.stringify({ provider: button.value, part: one("input:checked").value, code });
    const response = await fetch(location.pathname, { method: "POST", body });
    if (response.status === 409) return location.reload();
    if (!response.ok) return tell(response.status === 429 ? "busy" : "failed");
    const action = await response.json();
    if (action.qr) showQr(action.qr, button.dataset.scan);
    else if (action.jsapi) await payInWechat(action.jsapi);
    else if (/^https?:/.test(action.redirect)) location.assign(action.redirect);
  } catch (error) {
    tell("failed");
  } finally {
    hold(false);
  }
}

async function watch() {
  try {
    const response = document.hidden ? {} : await fetch(`${location.pathname}/version`);
    if (response.ok && (await response.json()).version !== version) return location.reload();
  } catch (error) {
    // A phone drops its connection while the customer is in the payment app.
  }
  setTimeout(watch, POLL_MS);
}

function choose(input) {
  input.checked = true;
  one("#amount").textContent = input.dataset.amount;
  hideQr();
}

all("input").forEach((input) => input.addEventListener("change", () => choose(input)));
all("button").forEach((button) => button.addEventListener("click", () => pay(button)));
// A browser restores the choice when the customer comes back.
addEventListener("pageshow", () => all("input:checked").forEach(choose));
if (["unpaid", "deposit_paid", "closing"].includes(state)) setTimeout(watch, POLL_MS);

// Back from WeChat's OAuth step. Its code works once, so a reload must not send it again.
const query = new URLSearchParams(location.search);
const chosen = all("input").find((input) => input.value === query.get("part"));
if (query.has("code")) history.replaceState(null, "", location.pathname);
if (query.has("code") && chosen && one("button.wechat_pay")) {
  choose(chosen);
  pay(one("button.wechat_pay"), query.get("code"));
}
