// Times the three waits of someone working with the site.
import { execFileSync, spawn } from "node:child_process";
import { rmSync, utimesSync } from "node:fs";
import { createInterface } from "node:readline";
import { stripVTControlCharacters } from "node:util";
import type { Page } from "playwright-core";
import { fixed } from "../../src/lib/report/format.js";
import { printDocument } from "../../src/host/terminal/print.js";
import { launchBrowser, settled } from "../site/browser.js";
import { SCRATCH } from "../site/workspace.js";

const REPEATS = 5;
const OBSERVABLE = "node_modules/@observablehq/framework/dist/bin/observable.js";

const secondsSince = (startMs: number): string => fixed((performance.now() - startMs) / 1000, 1);

function coldBuildRow(): string[] {
  rmSync(`${SCRATCH}/cache`, { recursive: true, force: true });
  const startMs = performance.now();
  execFileSync("npm", ["run", "build"]);
  return ["A cold build", secondsSince(startMs)];
}

async function saveRows(overview: Page): Promise<string[][]> {
  const [first, last]: string[][] = [[], []];
  for (let repeat = 0; repeat < REPEATS; repeat++) {
    const oldTable = await overview.waitForSelector("#acceptance table");
    const startMs = performance.now();
    utimesSync("src/lib/guardian/settings.ts", new Date(), new Date());
    await oldTable.waitForElementState("hidden");
    await overview.waitForSelector("#acceptance table");
    first.push(secondsSince(startMs));
    await settled(overview);
    last.push(secondsSince(startMs));
  }
  return [
    ["From a save to the overview's table", first.join(", ")],
    ["And to the rest of the overview", last.join(", ")],
  ];
}

async function sliderRow(lab: Page): Promise<string[]> {
  const timings = [];
  for (let repeat = 0; repeat < REPEATS; repeat++) {
    const startMs = performance.now();
    await lab.getByLabel("Warn TTC (s)", { exact: true }).fill(`2.${repeat}`);
    await settled(lab);
    timings.push(secondsSince(startMs));
  }
  return ["The lab, at 1,000 trials", timings.join(", ")];
}

async function addressIn(output: NodeJS.ReadableStream): Promise<string> {
  for await (const line of createInterface(output)) {
    const address = /http:\S+/.exec(stripVTControlCharacters(line));
    if (address) return address[0];
  }
  throw new Error("the preview server did not start");
}

const rows = [coldBuildRow()];
const server = spawn(process.execPath, [OBSERVABLE, "preview", "--no-open"]);
const browser = await launchBrowser();
try {
  const url = await addressIn(server.stdout);
  server.stdout.resume();
  const page = await browser.newPage();
  await page.goto(url);
  await settled(page);
  rows.push(...(await saveRows(page)));
  await page.goto(`${url}pages/lab.html`);
  await settled(page);
  rows.push(await sliderRow(page));
} finally {
  await browser.close();
  server.kill();
}
printDocument([{ table: [["Wait", "Seconds"], ...rows] }]);
