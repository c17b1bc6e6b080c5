import { readdirSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { settled } from "../../scripts/site/browser.js";
import { formatMeasured } from "../../src/lib/report/format.js";
import { download, PATIENCE, runner, useBuiltSite } from "./visit.js";

const visit = useBuiltSite();

// These addresses are a promise to users. The number is how many charts each page draws.
const PAGES = {
  "index.html": 0,
  "pages/benefit.html": 1,
  "pages/ccrb.html": 5,
  "pages/lab.html": 0,
  "pages/logs.html": 0,
  "pages/protocols.html": 0,
  "pages/replay.html": 4,
  "pages/robustness.html": 1,
  "pages/safety.html": 0,
  "pages/timing.html": 2,
  "pages/tradeoff.html": 1,
};

const PHONE = { viewport: { width: 375, height: 700 }, colorScheme: "dark" };

/** For each chart, how much is drawn besides its axes, labels and guide lines. */
const drawnMarks = (page) =>
  page.locator("svg[class^=plot]").evaluateAll((charts) =>
    charts.map((chart) => {
      const marks = chart.querySelectorAll(
        ":is([aria-label=dot], [aria-label=line], [aria-label=rect]:not([fill-opacity])) :is(path, circle, rect)",
      );
      return [...marks].filter((mark) => mark.getBBox().width > 0).length;
    }),
  );

test("every built page is listed here", () => {
  const built = readdirSync("dist", { recursive: true }).filter((file) => file.endsWith(".html"));
  expect(built.sort()).toEqual(Object.keys(PAGES));
});

describe.each([
  ["on a desktop", {}],
  ["on a phone in the dark", PHONE],
])("%s", (_, options) => {
  test.each(Object.entries(PAGES))("%s is whole, and fits", async (path, charts) => {
    const page = await visit(path, options);
    await expect.poll(() => drawnMarks(page), PATIENCE).toHaveLength(charts);
    expect(await drawnMarks(page)).not.toContain(0);
    const text = await page.locator("main").innerText();
    expect(text.length).toBeGreaterThan(300);
    expect(text).not.toMatch(/undefined|NaN|\[object|\$\{/);
    expect(await page.locator(".message").count()).toBe(0);
    const overflow = await page.evaluate(() => document.documentElement.scrollWidth - innerWidth);
    expect(overflow).toBeLessThanOrEqual(0);
  });
});

test("the overview's numbers are the runner's", async () => {
  const page = await visit("");
  const { rows } = runner("metrics");
  const shown = await page.locator("#acceptance tbody tr").allTextContents();
  expect(shown).toHaveLength(rows.length);
  rows.forEach((row, index) => {
    expect(shown[index]).toContain(row.title);
    expect(shown[index]).toContain(formatMeasured(row.worst, row.target.unit));
    expect(shown[index]).toContain(row.worst.label);
  });
});

test("a control's missed row opens a run that counts against that row", async () => {
  const page = await visit("");
  const row = page.locator("tr", { hasText: "Empty-road runs with any alert" });
  await row.locator("a.missed").first().click();
  await expect
    .poll(() => page.locator("main").innerText(), PATIENCE)
    .toMatch(/per-report.*counts against: Empty-road runs with any alert/);
});

test("misses are listed, by a button or by dragging over their bin", async () => {
  const page = await visit("pages/timing.html", { viewport: { width: 1280, height: 2400 } });
  const seeds = page.locator(".seeds").last();
  await page.getByRole("button", { name: "Never responded" }).last().click();
  expect(await seeds.innerText()).toMatch(/guardian, 0 seeds[^]*silent, 200 seeds/);
  await page.getByRole("button", { name: "Infinite" }).last().click();
  expect(await seeds.innerText()).toContain("silent, 0 seeds");

  const { x, y, width, height } = await page.locator("svg[class^=plot]").last().boundingBox();
  await page.mouse.move(x + width * 0.93, y + height / 2);
  await page.mouse.down();
  await page.mouse.move(x + width - 2, y + height / 2);
  await page.mouse.up();
  expect(await seeds.innerText()).toContain("silent, 200 seeds");
  expect(await seeds.locator("a").first().getAttribute("href")).toContain("seed=1&arbiter=silent");
});

test("with the guard rows switched off, brake-on-sight passes", async () => {
  const page = await visit("pages/tradeoff.html");
  const passing = () => page.locator("#passing b").innerText();
  expect(await passing()).toBe("guardian");
  await page.getByRole("button", { name: "Required rows only" }).click();
  await expect.poll(passing, PATIENCE).toBe("guardian and brake-on-sight");
  await page.getByRole("button", { name: "The CCRb row only" }).click();
  await expect.poll(passing, PATIENCE).toContain("always-warn");
});

test("a failed protocol cell opens a run with contact", async () => {
  const page = await visit("pages/protocols.html");
  const text = await page.locator("main").innerText();
  expect(text).toContain("simulation preview");
  expect(text).not.toMatch(/certif|complian|approv|\bstars?\b/i);
  await page.locator("a.cell.brown").first().click();
  await page.waitForURL(/replay/);
  await settled(page);
  expect(await page.locator(".answer").innerText()).toContain("Contact at");
});

test("the benefit page says that its data is generated, and offers it", async () => {
  const page = await visit("pages/benefit.html");
  expect(await page.locator("#sources").innerText()).toContain("not real driving");
  const { points } = JSON.parse((await download(page, "Download the results")).text);
  expect(points.map(({ arbiter }) => arbiter)).toContain("autoware");
});
