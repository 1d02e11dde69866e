// Puts Lobster's chat in a frame, where the page's styles and scripts cannot reach it.
(() => {
  const script = document.currentScript;
  const url = new URL(".", script.src);
  const { lang = document.documentElement.lang, customer, expires, signature } = script.dataset;
  url.searchParams.set("lang", lang);
  // A fragment reaches no server's log.
  if (customer) url.hash = new URLSearchParams({ id: customer, expires, signature });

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
    ({ state, title: frame.title } = data);
    place();
  });
  phone.addEventListener("change", place);
  place();
  frame.src = url;
  if (document.body) document.body.append(frame);
  else addEventListener("DOMContentLoaded", () => document.body.append(frame));
})();
