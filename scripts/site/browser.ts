import { once } from "node:events";
import { existsSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { delimiter, join } from "node:path";
import { chromium, type Browser, type Page } from "playwright-core";
import sirv from "sirv";

const SUB_PATH = "/some/sub-path/";

/** The program that `variable` names, or the first of these on PATH. */
export function findBrowser(variable: string, names: readonly string[]): string {
  const folders = (process.env.PATH ?? "").split(delimiter);
  const candidates = names.flatMap((name) => folders.map((folder) => join(folder, name)));
  const path = process.env[variable] ?? candidates.find((candidate) => existsSync(candidate));
  if (!path) throw new Error(`install ${names[0]}, or set ${variable} to its path`);
  return path;
}

export function launchBrowser(): Promise<Browser> {
  const executablePath = findBrowser("CHROMIUM", ["chromium", "chromium-browser", "google-chrome"]);
  return chromium.launch({ executablePath, args: ["--disable-quic"] });
}

/** Serves a built site as the plainest host would: under a sub-path, and adding no extensions. */
export async function serveSite(folder: string): Promise<{ url: string; close: () => void }> {
  const serve = sirv(folder, { dev: true, extensions: [] });
  const server = createServer((request, response) => {
    const url = request.url ?? "";
    if (!url.startsWith(SUB_PATH)) return void response.writeHead(404).end();
    request.url = url.slice(SUB_PATH.length - 1).replace(/^\/(?=\?|$)/, "/index.html");
    serve(request, response);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const { port } = server.address() as AddressInfo;
  return { url: `http://127.0.0.1:${port}${SUB_PATH}`, close: () => server.close() };
}

export const BUSY = "observablehq-loading, [aria-busy=true]";

/** Waits until a page has drawn everything and has no result on its way. */
export async function settled(page: Page): Promise<void> {
  await page.waitForFunction((busy) => !document.querySelector(busy), BUSY, { timeout: 90_000 });
}
