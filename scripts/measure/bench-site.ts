// Times the three waits of someone working with the site.
import { execFileSync, spawn } from "node:child_process";
import { rmSync, utimesSync } from "node:fs";
import { createInterface } from "node:readline";
import { stripVTControlCharacters } from "node:util";
import type { Page } from "playwright-core";
import { fixed } from "../../src/lib/report/format.js";
import { printDocument } from "../output/document.js";
import { launchBrowser, settled } from "../site/browser.js";
import { CACHE } from "../site/offline.js";

const REPEATS = 5;

async function timingsS(repeats: number, work: (index: number) => unknown): Promise<string> {
  const timings = [];
  for (let index = 0; index < repeats; index++) {
    const startMs = performance.now();
    await work(index);
    timings.push(fixed((performance.now() - startMs) / 1000, 1));
  }
  return timings.join(", ");
}

async function addressIn(output: NodeJS.ReadableStream): Promise<string> {
  for await (const line of createInterface(output)) {
    const address = /http:\S+/.exec(stripVTControlCharacters(line));
    if (address) return address[0];
  }
  throw new Error("the preview server did not start");
}

async function saveAndWait(page: Page): Promise<void> {
  const results = page.waitForResponse(/runs\.arrow/);
  utimesSync("src/lib/guardian/settings.ts", new Date(), new Date());
  await (await results).finished();
  await settled(page);
}

async function slideAndWait(page: Page, index: number): Promise<void> {
  await page.getByLabel("warnTtcS").first().fill(`2.${index}`);
  await settled(page);
}

rmSync(CACHE, { recursive: true, force: true });
const rows = [["A cold build", await timingsS(1, () => execFileSync("npm", ["run", "build"]))]];

const server = spawn(process.execPath, ["--import", "tsx", "scripts/site/dev.ts", "--no-open"]);
const browser = await launchBrowser();
try {
  const url = await addressIn(server.stdout);
  server.stdout.resume();
  const page = await browser.newPage();
  await page.goto(url);
  await settled(page);
  rows.push(["From a save to the overview", await timingsS(REPEATS, () => saveAndWait(page))]);
  await page.goto(`${url}pages/lab.html`);
  await settled(page);
  rows.push(["The lab, at 1,000 trials", await timingsS(REPEATS, (i) => slideAndWait(page, i))]);
} finally {
  await browser.close();
  server.kill();
}
printDocument([{ table: [["Wait", "Seconds"], ...rows] }]);
