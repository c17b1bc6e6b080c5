// It imports nothing of the project's, so that it still works when a save has broken the library.
import { html } from "htl";

/** Under npm run dev, a loader that fails writes this and then the cause. */
const FAILURE = "\0failure:";
const UNEXPLAINED = "The results could not be fetched. Under npm run dev, the terminal says why.";

/** By loader: what it is doing, or why it failed. The style sheet shows one of them. */
const notices = new Map<string, HTMLElement>();
const outdated = new Map<string, () => void>();

function notify(loader: string, notice: HTMLElement): HTMLElement {
  notices.get(loader)?.remove();
  notices.set(loader, notice);
  return document
    .querySelector("main")
    ?.insertAdjacentElement("beforebegin", notice) as HTMLElement;
}

async function fetchBytes(href: string): Promise<ArrayBuffer | undefined> {
  const response = await fetch(href).catch(() => undefined);
  return response?.ok ? response.arrayBuffer() : undefined;
}

/**
 * A loader's output. Old results never pass for new: the page says that it is waiting, and a failure
 * takes the page's place. The promise is then pending until the next save asks again.
 */
export async function loadBytes(href: string): Promise<ArrayBuffer> {
  const loader = new URL(href).pathname;
  outdated.get(loader)?.();
  const waiting = notify(loader, html`<div class="status" role="status">Loading results…</div>`);
  const bytes = await fetchBytes(href);
  const text = (from: number, to?: number): string =>
    new TextDecoder().decode(bytes?.slice(from, to));
  if (bytes && text(0, FAILURE.length) !== FAILURE) {
    waiting.remove();
    return bytes;
  }
  const cause = bytes ? text(FAILURE.length) : UNEXPLAINED;
  const isLatest = waiting.isConnected;
  if (cause && isLatest) {
    notify(
      loader,
      html`<div class="message failure" role="alert"><b>There are no results.</b> ${cause}</div>`,
    );
  }
  // It has to settle in the end: a cell does not run again while it waits for an earlier value.
  return new Promise((_, reject) => {
    const giveUp = (): void => reject(new Error("a newer save has replaced these results"));
    if (isLatest) outdated.set(loader, giveUp);
    else giveUp();
  });
}

/** The reverse of `toJson`. */
export async function loadJson(href: string): Promise<unknown> {
  const revive = (_: string, value: unknown): unknown =>
    value === "Infinity" || value === "-Infinity" ? Number(value) : value;
  return JSON.parse(new TextDecoder().decode(await loadBytes(href)), revive);
}
