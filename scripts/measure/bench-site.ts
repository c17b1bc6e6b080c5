// Times the waits of someone working with the site, in the release and in a copy of this checkout.
import { median } from "d3";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { stripVTControlCharacters } from "node:util";
import type { Page } from "playwright-core";
import { printDocument } from "../../src/host/terminal/print.js";
import { fixed } from "../../src/lib/report/format.js";
import { launchBrowser } from "../site/browser.js";
import { copyProject } from "../site/copy-project.js";
import { RELEASE, withRelease } from "./release.js";

const REPEATS = 5;
const BUILDS = 2;
const OBSERVABLE = "node_modules/@observablehq/framework/dist/bin/observable.js";
/** How either version shows that a result is on its way. */
const BUSY = "observablehq-loading, [aria-busy=true], .status:not(body > *), .superseded";

/** Each target is in seconds, or a share of the release's time. */
const WAITS = {
  build: ["A cold build", "0.67 times"],
  mark: ["From a save until the page is marked", "0.5 s"],
  table: ["To the overview's table", "0.67 times"],
  overview: ["To the whole overview", "0.5 times"],
  rough: ["From a move in the lab to its first result", "0.5 s"],
  lab: ["To its full result, at 1,000 trials", ""],
};

type Timings = Record<keyof typeof WAITS, number[]>;

/** One version of the site, with its preview open. */
interface Side {
  cwd: string;
  url: string;
  page: Page;
  timings: Timings;
}

const secondsSince = (startMs: number): number => (performance.now() - startMs) / 1000;

const until = (page: Page, selector: string, there: boolean): Promise<unknown> =>
  page.waitForFunction(
    ({ selector, there }) => !!document.querySelector(selector) === there,
    { selector, there },
    { timeout: 120_000, polling: 20 },
  );

/** Acts, and waits until a new table has replaced the one that was there. Gives the time of the act. */
async function untilReplaced(page: Page, table: string, act: () => Promise<void>): Promise<number> {
  await page
    .locator(table)
    .first()
    .evaluate((old) => old.classList.add("old"));
  const startMs = performance.now();
  await Promise.all([act(), until(page, `${table}:not(.old)`, true)]);
  return startMs;
}

function timeBuild(cwd: string, timings: Timings): void {
  rmSync(join(cwd, "src/.observablehq"), { recursive: true, force: true });
  const startMs = performance.now();
  execFileSync("npm", ["run", "build"], { cwd });
  timings.build.push(secondsSince(startMs));
}

async function timeSave({ page, cwd, timings }: Side, repeat: number): Promise<void> {
  const file = join(cwd, "src/lib/guardian/settings.ts");
  const edited = readFileSync(file, "utf8").replace(/default: 2\.5\d?,/, `default: 2.5${repeat},`);
  const startMs = await untilReplaced(page, "#acceptance table", async () => {
    const savedMs = performance.now();
    writeFileSync(file, edited);
    await until(page, BUSY, true);
    timings.mark.push(secondsSince(savedMs));
  });
  timings.table.push(secondsSince(startMs));
  await settled(page);
  timings.overview.push(secondsSince(startMs));
}

async function timeMove({ page, timings }: Side, repeat: number): Promise<void> {
  const box = page.getByLabel("Warn TTC (s)", { exact: true });
  const startMs = await untilReplaced(page, ".lab table", () => box.fill(`2.${repeat}`));
  timings.rough.push(secondsSince(startMs));
  await settled(page);
  timings.lab.push(secondsSince(startMs));
}

/** Looks twice, since the release shows no sign between one loader and the next. */
async function settled(page: Page): Promise<void> {
  do await until(page, BUSY, false);
  while (await page.waitForTimeout(50).then(() => page.locator(BUSY).count()));
}

async function addressIn(output: NodeJS.ReadableStream): Promise<string> {
  for await (const line of createInterface(output)) {
    const address = /http:\S+/.exec(stripVTControlCharacters(line));
    if (address) return address[0];
  }
  throw new Error("the preview server did not start");
}

/** The two take turns at each step, since a shared machine's pace drifts from minute to minute. */
async function timeBoth(folders: string[]): Promise<Timings[]> {
  const timings = folders.map((): Timings => ({
    build: [],
    mark: [],
    table: [],
    overview: [],
    rough: [],
    lab: [],
  }));
  for (let round = 0; round < BUILDS; round++)
    folders.forEach((cwd, i) => timeBuild(cwd, timings[i]));

  const browser = await launchBrowser();
  const servers = folders.map((cwd) =>
    spawn(process.execPath, [OBSERVABLE, "preview", "--no-open"], {
      cwd,
      stdio: ["ignore", "pipe", "inherit"],
    }),
  );
  try {
    const sides = await Promise.all(
      servers.map(async ({ stdout }, i): Promise<Side> => {
        const url = await addressIn(stdout);
        stdout.resume();
        return { cwd: folders[i], url, page: await browser.newPage(), timings: timings[i] };
      }),
    );
    for (const [path, time] of [
      ["#the-acceptance-table", timeSave],
      ["pages/lab.html", timeMove],
    ] as const) {
      for (const { page, url } of sides) await page.goto(url + path).then(() => settled(page));
      for (let repeat = 1; repeat <= REPEATS; repeat++)
        for (const side of sides) await time(side, repeat);
    }
  } finally {
    await browser.close();
    await Promise.all(servers.map((server) => (server.kill(), once(server, "close"))));
  }
  return timings;
}

const [before, now] = await withRelease((release) => {
  // A copy, since the benchmark edits the arbiter.
  const copy = join(release, "now");
  copyProject(copy);
  return timeBoth([release, copy]);
});

const rows = Object.entries(WAITS).map(([key, [wait, target]]) => {
  const [beforeS, nowS] = [before, now].map(
    (timings) => median(timings[key as keyof Timings]) as number,
  );
  return [
    wait,
    fixed(beforeS, 2, "s"),
    fixed(nowS, 2, "s"),
    fixed(nowS / beforeS, 2, "times"),
    target,
  ];
});
printDocument([{ table: [["Wait", RELEASE, "Now", "Ratio", "Target"], ...rows] }]);
