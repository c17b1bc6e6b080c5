// Playwright drives only a Firefox of its own making, so the system's is driven by Puppeteer.
import puppeteer from "puppeteer-core";
import { afterAll, beforeAll, expect, test } from "vitest";
import { BUSY, findBrowser, serveSite } from "../../scripts/site/browser.js";
import { BROKEN_TEXT, PAGES, PATIENCE } from "./visit.js";

let browser, site, page;
const faults = [];

beforeAll(async () => {
  const executablePath = findBrowser("FIREFOX", ["firefox", "firefox-esr"]);
  [browser, site] = await Promise.all([
    puppeteer.launch({ browser: "firefox", executablePath }),
    serveSite("dist"),
  ]);
  page = await browser.newPage();
  page.on("pageerror", (error) => faults.push(error.message));
});

afterAll(async () => {
  site?.close();
  await browser?.close();
});

const count = (selector) => page.$$eval(selector, (all) => all.length);

test.each(Object.entries(PAGES))("%s works in Firefox", async (path, charts) => {
  await page.goto(`${site.url}${path}?trials=100`);
  if (path === "pages/logs.html") {
    await page.locator("::-p-text(Try the sample)").click();
    await page.waitForSelector(".road", PATIENCE);
  } else {
    await expect.poll(() => count("svg[class^=plot]"), PATIENCE).toBe(charts);
  }
  await expect.poll(() => count(BUSY), PATIENCE).toBe(0);
  expect(await count(".observablehq--error, .message")).toBe(0);
  expect(await page.$eval("main", (main) => main.innerText)).not.toMatch(BROKEN_TEXT);
  expect(faults.splice(0)).toEqual([]);
});
