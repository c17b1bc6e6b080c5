// A gate's report, opened from the disk with no network.
import { pathToFileURL } from "node:url";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { launchBrowser } from "../../scripts/site/browser.js";
import { scratch } from "../scripts/scratch.js";
import { barriers, BROKEN_TEXT, PHONE, runner } from "./visit.js";

const { path, write } = scratch();
const REASON = "<img src=x> </script>";
const plan = write("plan.json", {
  version: 1,
  suites: [{ suite: "road", trials: 40 }, "empty-road"],
  waivers: [{ row: "road/plate", reason: REASON }],
});

let browser;
beforeAll(async () => void (browser = await launchBrowser()));
afterAll(() => browser.close());

async function open(file, options) {
  const page = await browser.newPage(options);
  const faults = [];
  page.on("request", (request) => request.url().endsWith(file) || faults.push(request.url()));
  page.on("console", (message) => faults.push(message.text()));
  page.on("pageerror", (error) => faults.push(error.message));
  await page.goto(pathToFileURL(path(file)).href);
  return { page, faults };
}

describe.each([
  ["passes", []],
  ["fails", ["--arbiter", "examples/streak.ts", "--against", "guardian"]],
])("the report of a gate that %s", (verdict, words) => {
  const file = `${verdict}.html`;
  let result;
  beforeAll(() => void (result = runner("gate", plan, ...words, "--report", path(file))));

  test.each([{}, { ...PHONE, colorScheme: "dark" }])(
    "is whole and fits, with %j",
    async (options) => {
      const { page, faults } = await open(file, options);
      const text = await page.locator("main").innerText();
      expect(text).toMatch(new RegExp(`^. \\S+ ${verdict} the gate`));
      expect(text).toContain(REASON);
      expect(text).not.toMatch(BROKEN_TEXT);
      expect(await page.locator("figure [data-mark=dot] circle").count()).toBeGreaterThan(0);
      expect(await page.evaluate(() => document.documentElement.scrollWidth - innerWidth)).toBe(0);
      expect([await barriers(page), faults]).toEqual([[], []]);
    },
  );

  test("draws runs that end as their commands say", async () => {
    const { page } = await open(file);
    const run = page.locator(".run").first();
    const command = await run.locator(".reproduce code").innerText();
    const { impactKph, leastGapM } = runner(
      ...command.replace(/^.*?trace/, "trace").split(" "),
    ).run;
    const ending = impactKph ? `${impactKph.toFixed(1)} km/h` : `${leastGapM.toFixed(2)} m`;
    expect(await run.locator(".answer").innerText()).toContain(ending);
    expect(await run.locator(".road [data-mark=car]").count()).toBeGreaterThan(0);
  });

  test("opens every table for paper", async () => {
    const { page } = await open(file);
    await page.evaluate(() => dispatchEvent(new Event("beforeprint")));
    const rows = result.suites.flatMap((suite) => suite.rows);
    expect(await page.locator("details[open] tbody tr").count()).toBe(rows.length);
  });

  test("shows the text report where no script runs", async () => {
    const { page } = await open(file, { javaScriptEnabled: false });
    expect(await page.locator("pre").innerText()).toContain(`The gate ${verdict}`);
  });
});

test("a pass on part of a suite gets no tick, though its one row is confirmed", async () => {
  const suites = [{ suite: "acceptance", scenarios: "empty-road" }];
  runner("gate", write("part.json", { version: 1, suites }), "--report", path("part.html"));
  const { page } = await open("part.html");
  expect(await page.locator("h1").innerText()).toBe("○ guardian passes the gate");
});
