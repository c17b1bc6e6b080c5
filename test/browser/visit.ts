import axe from "axe-core";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { afterAll, afterEach, beforeAll, expect, onTestFinished } from "vitest";
import { launchBrowser, serveSite, settled } from "../../scripts/site/browser.js";

export const PATIENCE = { timeout: 60_000 };
export const PHONE = { viewport: { width: 390, height: 700 }, hasTouch: true };

/** These addresses are a promise to users. The number is how many charts each page draws. */
export const PAGES = {
  "index.html": 0,
  "pages/benefit.html": 1,
  "pages/ccrb.html": 5,
  "pages/failures.html": 1,
  "pages/faults.html": 0,
  "pages/lab.html": 0,
  "pages/logs.html": 0,
  "pages/protocols.html": 0,
  "pages/replay.html": 4,
  "pages/robustness.html": 1,
  "pages/safety.html": 0,
  "pages/timing.html": 2,
  "pages/tradeoff.html": 2,
};

/** What shows when a sentence has been made of a value that is not there. */
export const BROKEN_TEXT = /undefined|\bnull\b|NaN|Infinity|\[object|\$\{/;

export const textOf = (page, selector) =>
  expect.poll(async () => (await page.locator(selector).allInnerTexts()).join("\n"), PATIENCE);

/** Gives `visit(path)`. Any console error, error box or outside request fails the test. */
export function useBuiltSite() {
  let browser, site;
  const faults = [];
  const pages = [];
  beforeAll(async () => {
    [browser, site] = await Promise.all([launchBrowser(), serveSite("dist")]);
  });
  afterEach(async () => {
    for (const page of pages.splice(0)) {
      faults.push(...(await page.locator(".observablehq--error").allTextContents()));
    }
    expect(faults.splice(0)).toEqual([]);
  });
  afterAll(async () => {
    site.close();
    await browser.close();
  });

  return async (path, options = {}) => {
    const context = await browser.newContext(options);
    onTestFinished(() => context.close());
    context.setDefaultTimeout(PATIENCE.timeout);
    await context.route(
      (url) => !url.href.startsWith(site.url),
      (route) => {
        faults.push(`outside request: ${route.request().url()}`);
        return route.abort();
      },
    );
    context.on("request", (request) => {
      if (request.method() !== "GET") faults.push(`upload to ${request.url()}`);
    });
    const page = await context.newPage();
    page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
    page.on("pageerror", (error) => faults.push(error.message));
    pages.push(page);
    await page.goto(new URL(path, site.url).href);
    await settled(page);
    return page;
  };
}

export async function barriers(page) {
  await page.evaluate(axe.source);
  const { violations } = await page.evaluate(() =>
    window.axe.run({
      runOnly: ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa"],
      resultTypes: ["violations"],
    }),
  );
  return violations.map(({ id, nodes }) => `${id}: ${nodes[0].html} ${nodes[0].failureSummary}`);
}

export async function download(page, label) {
  const [file] = await Promise.all([
    page.waitForEvent("download"),
    page.getByRole("button", { name: label }).click(),
  ]);
  const path = await file.path();
  return { path, text: readFileSync(path, "utf8") };
}

/** What the runner prints with --json, whether or not the targets hold. */
export function runner(...words) {
  const command = ["--import", "tsx", "scripts/cli.ts", ...words, "--json"];
  try {
    return JSON.parse(execFileSync(process.execPath, command, { maxBuffer: 1e8 }));
  } catch (error) {
    if (error.status === 1) return JSON.parse(error.stdout);
    throw error;
  }
}

/** Runs a command as a page shows it. The pages' commands need no quoting. */
export const rerun = (command, ...more) =>
  runner(...command.replace("npm run guardian -- ", "").split(" "), ...more);

export const commandsOn = async (page) =>
  (await page.locator(".reproduce code").allTextContents()).flatMap((text) => text.split("\n"));

/** From the page itself, since Playwright hears of a change only a moment later. */
export const addressOf = (page) => page.evaluate(() => location.href);

/** As from a file manager, so that a folder arrives as one. */
export async function dropFromDisk(page, ...files) {
  const session = await page.context().newCDPSession(page);
  const data = { items: [], files, dragOperationsMask: 1 };
  for (const type of ["dragEnter", "dragOver", "drop"]) {
    await session.send("Input.dispatchDragEvent", { type, x: 600, y: 300, data });
  }
}
