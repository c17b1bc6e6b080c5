import { expect, test } from "vitest";
import { settled } from "../../scripts/site/browser.js";
import {
  addressOf,
  commandsOn,
  download,
  PHONE,
  rerun,
  runner,
  textOf,
  useBuiltSite,
} from "./visit.js";

const visit = useBuiltSite();

const box = (page, label) => page.getByLabel(label, { exact: true });
const outcome = ({ rows }) => rows.map(({ status, worst }) => [status, worst.failingSeeds]);
const resultsOn = async (page) => JSON.parse((await download(page, "Download the results")).text);

test("the last move wins, and its settings give the same table in the runner", async () => {
  const page = await visit("pages/lab.html?trials=100");
  await page.getByLabel("Trials").selectOption({ label: "10,000" });
  await box(page, "Warn TTC (s)").fill("2");
  await box(page, "Warn TTC (s)").fill("4");
  expect(decodeURIComponent(await addressOf(page)), "while it still runs").toMatch(
    /trials=10000.*"warnTtcS":4/,
  );
  await page.getByLabel("Trials").selectOption({ label: "100" });
  await settled(page);
  expect(await page.locator(".verdict").innerText()).toMatch(/Missed: .*Benign-following/);

  const settings = await download(page, "Download the settings");
  expect(JSON.parse(settings.text)).toEqual({ version: 1, arbiter: { warnTtcS: 4 } });
  const printed = runner("metrics", "--trials", "100", "--settings", settings.path);
  expect(outcome(await resultsOn(page))).toEqual(outcome(printed));

  await page.locator("tr", { hasText: "Benign-following" }).locator("a").first().click();
  await textOf(page, "main").toMatch(/Warn TTC \(s\) 4[^]*counts against: Benign-following/);
});

test("the road table starts from road sensors, and is its command's", async () => {
  const page = await visit("pages/lab.html?trials=100&suite=road");
  await page.getByText("The sensors", { exact: true }).click();
  expect(await box(page, "Radar latency (s)").inputValue()).toBe("0.1");
  await box(page, "Radar latency (s)").fill("0");
  await settled(page);
  await textOf(page, ".verdict").toMatch(/road sensors[^]*Radar latency \(s\) 0/);
  expect(outcome(await resultsOn(page))).toEqual(outcome(rerun((await commandsOn(page))[0])));
});

test("a value out of range is refused in words, and a senseless pair cannot be downloaded", async () => {
  const page = await visit(
    'pages/lab.html?trials=100&settings={"version":1,"sensors":{"radarRangeSdM":1}}',
  );
  await textOf(page, ".verdict").toContain("Radar range SD (m) 1");
  await box(page, "Radar dropout chance (per cycle)").fill("20");
  await textOf(page, ".invalid:not(:empty)").toBe(
    "Not applied: it must be a number from 0 to 1. 0.02 is still in use.",
  );
  await box(page, "Brake TTC (s)").fill("3");
  await textOf(page, ".message").toContain("must not be above warnTtcS");
  expect(await page.getByRole("button", { name: "Download" }).count()).toBe(0);
});

test("on a phone the verdict stays in view, and a slider takes the keyboard", async () => {
  const page = await visit("pages/lab.html?trials=100", PHONE);
  await page.getByText("The car", { exact: true }).click();
  const setting = page.locator("[data-setting^=car]").last();
  const before = Number(await setting.getByRole("textbox").inputValue());
  await setting.getByRole("slider", { name: /\w/ }).press("ArrowLeft");
  expect(Number(await setting.getByRole("textbox").inputValue())).toBeLessThan(before);
  expect(await page.evaluate(() => scrollY)).toBeGreaterThan(400);
  const { y } = await page.locator(".verdict").boundingBox();
  expect(y).toBeGreaterThanOrEqual(0);
  expect(y).toBeLessThan(50);
});

test("the first digits of a value that is refused are not left in use", async () => {
  const page = await visit("pages/lab.html?trials=100");
  await box(page, "Warn TTC (s)").selectText();
  await page.keyboard.type("45", { delay: 50 });
  await textOf(page, ".invalid:not(:empty)").toContain("2.5 is still in use");
  await settled(page);
  expect(await addressOf(page)).not.toContain("warnTtcS");
  await textOf(page, ".verdict").not.toContain("Warn TTC");
});

test("a rough result comes first, says that it is rough, and is refined", async () => {
  const page = await visit("pages/lab.html");
  await page.locator(".verdict").evaluate((verdict) => {
    window.said = [];
    new MutationObserver(() => window.said.push(verdict.innerText)).observe(verdict, {
      childList: true,
    });
  });
  await box(page, "Warn TTC (s)").fill("2.51");
  await settled(page);
  expect(await page.evaluate(() => window.said)).toEqual([
    expect.stringMatching(/^A rough result, from the first 20 of 1,000 runs[^✓]*$/),
    expect.stringMatching(/^A rough result, from the first 100 of 1,000 runs[^✓]*$/),
    expect.stringMatching(/^In 1,000 runs/),
  ]);
});
