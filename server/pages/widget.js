// Puts Lobster's chat in a frame, where the page's styles and scripts cannot reach it.
(() => {
  const script = document.currentScript;
  const url = new URL(".", script.src);
  const { lang = document.documentElement.lang, customer, expires, signature } = script.dataset;
  url.searchParams.set("lang", lang);
  // Browsers deny storage to another site's frame, so the page remembers an anonymous visitor for it.
  const key = `lobster:${url.pathname}`;
  let memory = "{}";
  try {
    memory = localStorage.getItem(key) ?? memory;
  } catch {}
  // A fragment reaches no server's log.
  url.hash = new URLSearchParams(customer ? { id: customer, expires, signature } : { memory });

  const frame = document.createElement("iframe");
  const phone = matchMedia("(max-width: 520px), (max-height: 480px)");
  const corner = "right:20px; bottom:20px; box-shadow:0 6px 28px #0004";
  const looks = {
    hidden: "visibility:hidden; width:0; height:0",
    closed: `${corner}; width:60px; height:60px; border-radius:30px`,
    open: `${corner}; width:390px; height:min(660px, 100% - 40px); border-radius:16px`,
    full: "left:0; top:0; width:100%; height:100%",
  };
  let state = "hidden";

  function place() {
    const look = looks[state === "open" && phone.matches ? "full" : state];
    const rules = `all:initial; position:fixed; z-index:2147483000; ${look}`.split(";");
    frame.style.cssText = rules.map((rule) => `${rule} !important`).join(";");
  }

  addEventListener("message", ({ source, origin, data }) => {
    if (source !== frame.contentWindow || origin !== url.origin) return;
    if (data.memory) {
      try {
        localStorage.setItem(key, data.memory);
      } catch {}
      return;
    }
    ({ state, title: frame.title } = data);
    place();
  });
  addEventListener("storage", (event) => {
    if (event.key === key) frame.contentWindow?.postMessage({ memory: event.newValue }, url.origin);
  });
  phone.addEventListener("change", place);
  place();
  frame.src = url;
  if (document.body) document.body.append(frame);
  else addEventListener("DOMContentLoaded", () => document.body.append(frame));
})();
