// Under npm run dev, saves reach a page through Framework's socket. It closes when the server stops
// or can no longer read the page, and Framework then keeps trying it again without a word.

const notice = Object.assign(document.createElement("div"), {
  className: "message cut-off",
  role: "alert",
  textContent:
    "This page is no longer being updated, so it may be out of date. The terminal of npm run dev says why.",
});

globalThis.WebSocket = class extends WebSocket {
  constructor(...settings: ConstructorParameters<typeof WebSocket>) {
    super(...settings);
    if (!this.url.endsWith("/_observablehq")) return;
    this.addEventListener("close", () => document.querySelector("main")?.before(notice));
    this.addEventListener("message", () => notice.remove());
  }
};
