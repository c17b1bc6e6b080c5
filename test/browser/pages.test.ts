// What has to hold of every page.
import { existsSync, readdirSync } from "node:fs";
import { describe, expect, test } from "vitest";
import {
  addressOf,
  barriers,
  BROKEN_TEXT,
  commandsOn,
  download,
  PAGES,
  PATIENCE,
  PHONE,
  useBuiltSite,
} from "./visit.js";

const visit = useBuiltSite();

/** Pages that show no result of their own until they are given something. */
const NO_RESULT = ["pages/logs.html", "pages/safety.html"];
const QUERIES = { "pages/lab.html": "?trials=100", "index.html": "?open=acceptance,road" };
const quick = (path) => path + (QUERIES[path] ?? "");

/** For each chart, how much is drawn besides its axes, labels and guide lines. */
const drawnMarks = (page) =>
  page.locator("svg[class^=plot]").evaluateAll((charts) =>
    charts.map((chart) => {
      const marks = chart.querySelectorAll(
        ":is([data-mark=dot], [data-mark=line], [data-mark=rect]:not([fill-opacity])) :is(path, circle, rect)",
      );
      return [...marks].filter((mark) => mark.getBBox().width > 0).length;
    }),
  );

/** Links within the site that lead to no file, or to no part of this page. */
async function deadLinks(page) {
  const root = page.url().replace(/(pages\/)?\w+\.html.*/, "");
  const hrefs = await page.evaluate(() =>
    [...document.querySelectorAll("a[href], link[rel=icon]")].flatMap((link) => {
      const target = link.getAttribute("href");
      return target.startsWith("#") && document.getElementById(decodeURIComponent(target.slice(1)))
        ? []
        : target.startsWith("#")
          ? target
          : link.href;
    }),
  );
  return hrefs.filter((href) =>
    href.startsWith(root)
      ? !existsSync(`dist/${href.slice(root.length).replace(/[?#].*/, "")}`)
      : !href.startsWith("https:"),
  );
}

test("every built page is listed here", () => {
  const built = readdirSync("dist", { recursive: true }).filter((file) => file.endsWith(".html"));
  expect(built.sort()).toEqual(Object.keys(PAGES));
});

async function expectWholeAndAccessible(page, charts) {
  await expect.poll(() => drawnMarks(page), PATIENCE).toHaveLength(charts);
  expect(await drawnMarks(page)).not.toContain(0);
  const text = await page.locator("main").innerText();
  expect(text.length).toBeGreaterThan(300);
  expect(text).not.toMatch(BROKEN_TEXT);
  expect(await page.locator(".message").count()).toBe(0);
  expect(
    await page.evaluate(() => document.documentElement.scrollWidth - innerWidth),
  ).toBeLessThanOrEqual(0);
  expect(await page.locator("link[rel=icon]").count()).toBe(1);
  expect(await deadLinks(page)).toEqual([]);
  expect(await barriers(page)).toEqual([]);

  const scrollTraps = await page
    .locator("main svg *")
    .evaluateAll(
      (all) => all.filter((part) => getComputedStyle(part).touchAction === "none").length,
    );
  expect(scrollTraps).toBe(0);
  expect(await page.locator("main [title]").count(), "values that need hover").toBe(0);
}

describe.each(Object.entries(PAGES))("%s", (path, charts) => {
  test("is whole and accessible, names its sources, and keeps every choice", async () => {
    const page = await visit(quick(path));
    await expectWholeAndAccessible(page, charts);
    expect((await ticksOn(page)).unsupported).toEqual([]);
    if (path !== "pages/safety.html") await expectAnswerFirst(page);
    if (!NO_RESULT.includes(path)) await expectSources(page);
    if (!["pages/safety.html", "index.html"].includes(path)) await expectChoicesToOutliveBack(page);
  });

  test("is whole and accessible on a phone in the dark", async () => {
    const page = await visit(quick(path), { ...PHONE, colorScheme: "dark" });
    await expectWholeAndAccessible(page, charts);
    const cutOff = await page
      .locator(".scroll")
      .evaluateAll((all) =>
        all
          .filter((box) => box.scrollWidth > box.clientWidth + 1)
          .map((box) => box.innerText.slice(0, 60)),
      );
    expect(cutOff).toEqual([]);
  });

  test("shows no part of a sentence while it loads", async () => {
    const page = await visit("pages/safety.html");
    await page.route(/_file\/data/, () => {});
    await page.goto(new URL(`../${path}`, page.url()).href);
    if (path !== "pages/safety.html") await page.locator(".status").waitFor();
    expect(await page.locator("main").innerText()).not.toMatch(/^[.,:]|\s[.,:](\s|$)/m);
  });
});

test.each(["light", "dark"])(
  "every badge and cell colour can be read in the %s",
  async (colorScheme) => {
    const page = await visit("pages/logs.html", { colorScheme });
    await page.locator("main").evaluate((main) => {
      const tones = [
        "green",
        "yellow",
        "orange",
        "brown",
        "red",
        "pass",
        "touched",
        "fail",
        "none",
      ];
      const kinds = [
        ...tones.map((tone) => `cell ${tone}`),
        ...["NoAction", "Warn", "Brake"].map((name) => `decision ${name}`),
      ];
      main.innerHTML = `${kinds.map((kind) => `<div class="${kind}">Words</div>`).join("")}
      <p class="message">Words</p><div class="scroll"><table><tr><td><a href="#"><span class="missed">Words</span></a> <span class="small">Words</span></table></div>`;
    });
    expect(await barriers(page)).toEqual([]);
    await page.locator(".cell.red").evaluate((cell) => (cell.style.color = "#d55"));
    expect((await barriers(page)).join()).toContain("color-contrast");
  },
);

/** What every control on the page stands at. */
const choicesOn = (page) =>
  page
    .locator(".choice :is(select, input:not([type=file])), button[aria-pressed]")
    .evaluateAll((all) => all.map((each) => [each.value, each.checked, each.ariaPressed].join()));

async function expectAnswerFirst(page) {
  const [heading, answer] = await Promise.all(
    ["h1", ".answer"].map((selector) => page.locator(selector).first().boundingBox()),
  );
  expect(answer.y - heading.y - heading.height).toBeLessThan(60);
}

/** The ticks that stand in one row of a table with a target, and those whose interval passes it. */
async function ticksOn(page) {
  const ticked = await page
    .locator("tr:has(.met)")
    .evaluateAll((rows) =>
      rows.flatMap((row) =>
        [...row.querySelectorAll("td:has(.met)")].map((cell) => [
          row.textContent,
          (cell.querySelector(".small") ?? cell.nextElementSibling?.querySelector(".small"))
            ?.textContent,
        ]),
      ),
    );
  const judged = ticked.filter(([row]) => /[≤≥]/.test(row));
  const unsupported = judged.filter(([row, interval]) => {
    const [, bound, target] = /([≤≥]) ([\d.]+)/.exec(row);
    const [lower, upper] = interval
      .replaceAll("∞", "9999")
      .match(/[\d.]+/g)
      .map(Number);
    return bound === "≤" ? upper > Number(target) : lower < Number(target);
  });
  return { count: judged.length, unsupported };
}

test("a small sample has ticks for the rows that it can support, and for no others", async () => {
  const page = await visit("pages/lab.html?trials=100");
  expect(await ticksOn(page)).toEqual({
    count: expect.toSatisfy((count) => count > 2),
    unsupported: [],
  });
  await page
    .locator("td .unsure")
    .first()
    .evaluate((mark) => (mark.className = "met"));
  expect((await ticksOn(page)).unsupported).toHaveLength(1);
});

test("a released link to the baselines' table still opens it", async () => {
  const page = await visit("index.html?beside=baselines");
  await page.locator("th", { hasText: "autoware" }).waitFor();
});

async function expectSources(page) {
  expect(await page.locator(".answer, .verdict").first().innerText()).toMatch(
    /(basic|road) sensors/,
  );
  expect((await commandsOn(page))[0]).toMatch(/^npm run guardian -- /);
  const buttons = await page
    .getByRole("button", { name: /^Download .*\((JSON|CSV)\)/ })
    .allInnerTexts();
  expect(buttons.length).toBeGreaterThan(0);
  for (const label of buttons) {
    const head = (await download(page, label)).text.slice(0, 2000);
    for (const word of [/commit/, /guardian/, /seed/, /basic|road/])
      expect(head, label).toMatch(word);
  }
}

async function expectChoicesToOutliveBack(page) {
  const before = await choicesOn(page);
  for (const group of await page.locator(".choice fieldset").all())
    await group.locator("input").last().click();
  for (const menu of await page.locator(".choice select:not([aria-label=Trials])").all()) {
    await menu.selectOption({ index: 1 });
  }
  for (const button of await page.getByRole("button", { name: "Highest 10" }).all())
    await button.click();
  // One choice may take another away, in the frame after it.
  await page.evaluate(
    () => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))),
  );
  const chosen = await choicesOn(page);
  expect(chosen).not.toEqual(before);

  await page.goto("about:blank");
  await page.goBack();
  await expect.poll(() => choicesOn(page), PATIENCE).toEqual(chosen);
}

test("a link that asks for what is not on offer says so", async () => {
  const page = await visit("pages/timing.html?measure=<b>speed");
  expect(await page.locator(".invalid").innerText()).toContain('"<b>speed", which is not a choice');
});

test("the overview is one screen of verdicts, and each opens its table by keyboard", async () => {
  const page = await visit("", { viewport: { width: 1280, height: 720 } });
  const { y, height } = await page.locator(".picture").boundingBox();
  expect(y + height).toBeLessThan(720 + height / 2);
  expect(await page.locator("table:visible").count()).toBe(0);
  await page.locator("#the-road-table > summary").press("Enter");
  await expect.poll(() => addressOf(page)).toContain("open=road");
  expect(await (await visit(await addressOf(page))).locator("#road table").isVisible()).toBe(true);
  const linked = await visit("index.html#the-acceptance-table");
  expect(await linked.locator("#acceptance table").isVisible()).toBe(true);
});

test("on a phone the menu closes after a choice", async () => {
  const page = await visit("pages/safety.html", PHONE);
  await page.locator("#observablehq-sidebar-toggle").tap();
  await page.locator("#observablehq-sidebar").getByRole("link", { name: "Your logs" }).tap();
  await page.locator(".drop").waitFor();
  expect(await page.locator("#observablehq-sidebar").isVisible()).toBe(false);
});
