// Adds a chat bubble to a site: <script src="https://portico.example.com/chat/embed.js" data-chat="TOKEN" async></script>
(() => {
  const { src, dataset } = document.currentScript;
  const address = new URL(`${encodeURIComponent(dataset.chat)}?bubble`, src);

  const styles = `
    :host { all: initial; }
    button, iframe { position: fixed; z-index: 2147483000; right: 20px; border: 0; }
    button {
      bottom: 20px; display: grid; place-items: center; width: 56px; height: 56px; padding: 0;
      border-radius: 50%; background: linear-gradient(140deg, #8f66f0, #6838cc); cursor: pointer;
      box-shadow: 0 2px 4px rgb(0 0 0 / 12%), 0 8px 24px rgb(70 38 138 / 35%); transition: scale 150ms;
    }
    button:hover { scale: 1.06; }
    button:focus-visible { outline: 2px solid #7847e3; outline-offset: 3px; }
    svg { width: 26px; height: 26px; fill: #fff; stroke: #fff; stroke-width: 2.25; stroke-linecap: round; stroke-linejoin: round; }
    [aria-expanded="true"] svg { fill: none; }
    iframe {
      bottom: 88px; width: 390px; height: min(640px, 100dvh - 108px); border-radius: 18px;
      color-scheme: light dark; background: Canvas; transition: opacity 160ms, translate 160ms, visibility 160ms;
      box-shadow: 0 0 0 1px rgb(128 128 140 / 18%), 0 20px 56px rgb(0 0 0 / 20%);
    }
    [aria-expanded="false"] + iframe { visibility: hidden; opacity: 0; translate: 0 12px; }
    @media (max-width: 480px), (max-height: 480px) {
      iframe { inset: 0; width: 100%; height: 100%; border-radius: 0; }
    }
    @media (prefers-reduced-motion: reduce) { * { transition: none; } }
    @media print { :host { display: none; } }`;

  const icons = {
    closed:
      "M12 4c5 0 8.5 3.1 8.5 7.2s-3.5 7.2-8.5 7.2c-1.2 0-2.4-.2-3.4-.6L4 19.5l1.1-3.9a6.5 6.5 0 0 1-1.6-4.4C3.5 7.1 7 4 12 4Z",
    open: "m6 9.5 6 6 6-6",
  };

  // No markup and no inline style, which a site's content security policy may forbid.
  const host = document.createElement("div");
  const root = host.attachShadow({ mode: "open" });
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(styles);
  root.adoptedStyleSheets = [sheet];

  const button = root.appendChild(document.createElement("button"));
  const icon = button.appendChild(document.createElementNS("http://www.w3.org/2000/svg", "svg"));
  const path = icon.appendChild(document.createElementNS(icon.namespaceURI, "path"));
  icon.setAttribute("viewBox", "0 0 24 24");
  button.setAttribute("aria-label", "Chat");
  const frame = Object.assign(document.createElement("iframe"), { title: "Chat", src: address.href });

  // The site keeps the key to the visitor's conversation, since a browser may deny storage to the frame.
  function conversationKey(isNew) {
    const bytes = crypto.getRandomValues(new Uint8Array(20));
    const made = Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
    const name = `portico.bubble.${dataset.chat}`;
    try {
      if (isNew || !localStorage.getItem(name)) localStorage.setItem(name, made);
      return localStorage.getItem(name);
    } catch {
      // With storage turned off, the conversation lasts as long as the page.
      return made;
    }
  }

  function show(open) {
    button.setAttribute("aria-expanded", open);
    path.setAttribute("d", open ? icons.open : icons.closed);
    if (!open) return;
    // The chat is loaded only for a visitor who opens it.
    if (!frame.isConnected) root.append(frame);
    frame.focus();
  }

  button.addEventListener("click", () => show(button.getAttribute("aria-expanded") === "false"));
  addEventListener("message", ({ source, data }) => {
    if (!frame.isConnected || source !== frame.contentWindow) return;
    if (data === "portico:ready" || data === "portico:start-over") {
      source.postMessage({ porticoKey: conversationKey(data === "portico:start-over") }, address.origin);
    } else if (data === "portico:close") {
      show(false);
      button.focus();
    }
  });

  show(false);
  if (document.body) document.body.append(host);
  else addEventListener("DOMContentLoaded", () => document.body.append(host));
})();
