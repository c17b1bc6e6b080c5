// It imports nothing of the project's, so that it still works when a save has broken the library.
import { html } from "htl";

/** Under npm run dev, a loader that fails writes this, and then its version and the cause as JSON. */
const FAILURE = "\0failure:";
const UNEXPLAINED = "The results could not be fetched. Under npm run dev, the terminal says why.";
const STAMP = /"codeVersion":\s*"(\w+)"/;

/** By loader: how to withdraw its latest request, and any failure that it has shown. */
const requests = new Map<string, AbortController>();

const textOf = (bytes?: ArrayBuffer): string => new TextDecoder().decode(bytes);

async function fetchBytes(href: string): Promise<ArrayBuffer | undefined> {
  const response = await fetch(href, { cache: "no-cache" }).catch(() => undefined);
  if (response?.status === 404) throw new Error(`there is no file or loader for ${href}`);
  return response?.ok ? response.arrayBuffer() : undefined;
}

/** A build is of one version throughout. A preview may be saved to just as a result is sent. */
async function isOutdated(url: URL, text: string): Promise<boolean> {
  const madeBy = STAMP.exec(text)?.[1];
  if (!madeBy || !url.searchParams.has("sha")) return false;
  const present = STAMP.exec(textOf(await fetchBytes("/_file/data/version.json")))?.[1];
  return madeBy !== (present ?? madeBy);
}

/** A loader's output, from the present code. A failure takes the page's place until the next save. */
export async function loadBytes(href: string): Promise<ArrayBuffer> {
  const url = new URL(href);
  const request = new AbortController();
  requests.get(url.pathname)?.abort();
  requests.set(url.pathname, request);

  let bytes, text;
  do {
    bytes = await fetchBytes(href);
    text = textOf(bytes);
  } while ((await isOutdated(url, text)) && !request.signal.aborted);
  request.signal.throwIfAborted();
  if (bytes && !text.startsWith(FAILURE)) return bytes;

  const { cause = UNEXPLAINED } = JSON.parse(text.slice(FAILURE.length) || "{}") as {
    cause?: string;
  };
  const notice = html`<div class="message failure" role="alert"><b>There are no results.</b> ${cause}</div>`;
  document.querySelector("main")?.before(notice);
  // It has to settle in the end: a cell does not run again while it waits for an earlier value.
  await new Promise((withdrawn) => (request.signal.onabort = withdrawn));
  notice.remove();
  throw request.signal.reason;
}

/** The reverse of `toJson`. */
export function fromJson(text: string): unknown {
  const revive = (_: string, value: unknown): unknown =>
    value === "Infinity" || value === "-Infinity" ? Number(value) : value;
  return JSON.parse(text, revive);
}

export const loadJson = async (href: string): Promise<unknown> =>
  fromJson(textOf(await loadBytes(href)));
