import { expect, test } from "vitest";
import { settled } from "../../scripts/site/browser.js";
import { download, PATIENCE, runner, useBuiltSite } from "./visit.js";

const visit = useBuiltSite();

const set = (page, name, value) => page.getByLabel(name).first().fill(value);

test("the last move wins, and its settings give the same table in the runner", async () => {
  const page = await visit("pages/lab.html");
  expect(await page.locator(".verdict").innerText()).toContain("every one is met");
  await page.getByLabel("Trials").selectOption({ label: "10,000" });
  await set(page, "warnTtcS", "2");
  await set(page, "warnTtcS", "4");
  await page.getByLabel("Trials").selectOption({ label: "100" });
  await settled(page);
  expect(await page.locator(".verdict").innerText()).toContain("missed");

  const settings = await download(page, "Download the settings");
  expect(JSON.parse(settings.text)).toEqual({ version: 1, arbiter: { warnTtcS: 4 } });
  const outcome = ({ rows }) => rows.map(({ status, worst }) => [status, worst.failingSeeds]);
  const results = JSON.parse((await download(page, "Download the results")).text);
  const printed = runner("metrics", "--trials", "100", "--settings", settings.path);
  expect(outcome(results)).toEqual(outcome(printed));

  await page.locator("tr", { hasText: "Benign-following" }).locator("a").first().click();
  await expect
    .poll(() => page.locator("main").innerText(), PATIENCE)
    .toMatch(/warnTtcS 4[^]*counts against: Benign-following/);
});

test("other sensors are named beside the verdict, and senseless settings get a message", async () => {
  const page = await visit('pages/lab.html?settings={"version":1,"sensors":{"radarRangeSdM":1}}');
  expect(await page.locator(".verdict").innerText()).toContain("radarRangeSdM 1");
  await set(page, "brakeTtcS", "3");
  expect(await page.locator(".message").innerText()).toContain("must not be above warnTtcS");
});
