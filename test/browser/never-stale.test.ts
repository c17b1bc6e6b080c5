// npm run dev, over a long sitting.
import { rmSync } from "node:fs";
import { afterAll, beforeAll, expect, test } from "vitest";
import { launchBrowser, settled } from "../../scripts/site/browser.js";
import { useCheckout } from "./checkout.js";
import { PATIENCE, PHONE, textOf } from "./visit.js";

const { path, read, write, edit, dev } = useCheckout();

const SETTINGS = "src/lib/guardian/settings.ts";
const settings = read(SETTINGS);
const saveWarnAt = (ttcS) =>
  write(SETTINGS, settings.replace("default: 2.5,", `default: ${ttcS},`));

/** Has a loader stall while the Warn threshold is `ttcS`, by waiting or by never yielding. */
function stall(loader, ttcS, how = "await new Promise(() => setInterval(() => {}, 100))") {
  const code = `import { writeSync } from "node:fs";
    import { GUARDIAN_SETTINGS as S } from "../lib/guardian/settings.js";
    if (S.warnTtcS.default === ${ttcS}) { writeSync(2, "stalled at ${ttcS}"); ${how}; }`;
  edit(`src/data/${loader}.ts`, /^/, code);
}

let server, browser, page;

async function open(address) {
  await page.goto(server.url + address);
  await settled(page);
}

const untilStalled = (ttcS) =>
  expect.poll(() => server.output, PATIENCE).toContain(`stalled at ${ttcS}`);
const untilWarnAt = (ttcS) =>
  expect
    .poll(() => page.locator("details tr:has-text('warnTtcS') td:last-child").allTextContents(), {
      ...PATIENCE,
      interval: 20,
    })
    .toEqual([String(ttcS)]);

/** How faint something looks, with all that it is inside. */
const opacityOf = (selector) =>
  page.locator(selector).evaluate((element) => {
    let opacity = 1;
    for (let at = element; at; at = at.parentElement) opacity *= getComputedStyle(at).opacity;
    return opacity;
  });

beforeAll(async () => {
  stall("road.json", 1.8);
  stall("acceptance.json", 3, "for (;;);");
  stall("tradeoff.json", 3.5);
  write(
    "src/data/my/warn.json.ts",
    `import { GUARDIAN_SETTINGS } from "../../lib/guardian/settings.js";
    import { unit } from "../../../unit.js";
    console.log(JSON.stringify(GUARDIAN_SETTINGS.warnTtcS.default + unit));`,
  );
  write(
    "src/data/my/slow.txt.sh",
    `grep -A1 warnTtcS: ${SETTINGS} | grep -o 'default: [0-9.]*'; echo 'stalled at sh' >&2; sleep 3`,
  );
  write("unit.ts", 'export const unit = " s";');
  write("src/pages/mine.md", 'Warn at ${await FileAttachment("../data/my/warn.json").json()}.');
  edit(
    "observablehq.config.ts",
    /$/,
    `import { writeFileSync } from "node:fs";
    const watchers = () => process.getActiveResourcesInfo().filter((kind) => kind === "FSEventWrap");
    setInterval(() => writeFileSync(${JSON.stringify(path("watchers"))}, String(watchers().length), { flag: "r+" }), 50);`,
  );
  write("watchers", "");
  server = await dev();
  browser = await launchBrowser();
  page = await browser.newPage();
});

afterAll(() => browser?.close());

test("the widest verdict, which these few trials give, fits its column on a phone", async () => {
  const verdict = "#the-acceptance-table > summary > b";
  const phone = await browser.newPage(PHONE);
  await phone.goto(server.url);
  await textOf(phone, verdict).toBe("○ Not sure");
  expect(await phone.locator(verdict).evaluate((box) => box.scrollWidth - box.clientWidth)).toBe(0);
  await phone.close();
});

test("an old answer is dimmed for as long as it stands beside a new one", async () => {
  await open("");
  expect(await page.locator(".status").isVisible()).toBe(false);
  saveWarnAt(1.8);
  await untilWarnAt(1.8);
  await untilStalled(1.8);
  await textOf(page, "#the-acceptance-table > summary > b").toBe("✗ No");
  await expect.poll(() => opacityOf("#the-acceptance-table")).toBe(1);
  expect(await opacityOf("#the-road-table")).toBeLessThan(0.5);
  expect(await opacityOf(".answer")).toBeLessThan(0.5);
  expect(await page.locator(".status").isVisible()).toBe(true);

  saveWarnAt(2.5);
  await untilWarnAt(2.5);
  await settled(page);
  await expect.poll(() => opacityOf(".answer")).toBe(1);
});

test("a save stops an arbiter that is in an endless loop", async () => {
  saveWarnAt(3);
  await untilStalled(3);
  saveWarnAt(2.6);
  await untilWarnAt(2.6);
});

test("twenty saves leave no more watchers than one, and each reaches the page", async () => {
  await settled(page);
  const before = Number(read("watchers"));
  for (let save = 1; save <= 20; save++) {
    // Some come in quick pairs, as when an editor formats on saving.
    if (save % 2 === 0) saveWarnAt(2.2);
    await page.waitForTimeout(10 * save);
    saveWarnAt(2 + save / 32);
    await untilWarnAt(2 + save / 32);
  }
  await settled(page);
  expect(before).toBeGreaterThan(0);
  await expect.poll(() => Number(read("watchers"))).toBe(before);
  const versions = (await page.locator("main").textContent()).match(/(?<=code version )\w+/g);
  const { codeVersion } = await (await fetch(`${server.url}_file/data/version.json`)).json();
  expect(versions).toEqual([codeVersion, codeVersion]);
});

test("a result of other code is not shown, and is asked for again", async () => {
  const older = async (route) => {
    const text = await (await route.fetch()).text();
    await route.fulfill({
      body: text.replace(/(?<="codeVersion":")\w+/, "older").replaceAll("guardian", "older"),
    });
  };
  await page.route(/acceptance\.json/, older, { times: 1 });
  await open("");
  expect(await page.locator("main").textContent()).not.toContain("older");
});

test("a save during a loader's first run starts it again", async () => {
  saveWarnAt(3.5);
  await untilWarnAt(3.5);
  await page.goto(`${server.url}pages/tradeoff.html`);
  await untilStalled(3.5);
  saveWarnAt(2.5);
  await textOf(page, ".answer").toContain("The empty-road row stops it");
});

test("a log stays open through a save, and is read again by the new code", async () => {
  await open("pages/logs.html");
  await page.getByRole("button", { name: "Try the sample" }).click();
  const episode = () => page.locator(".choice select option").last().textContent();
  await page.locator(".road").waitFor();
  const before = await episode();
  saveWarnAt(9);
  await expect
    .poll(async () => (await episode()) !== before && episode(), PATIENCE)
    .toMatch(/Brake, /);
});

test("a loader in another language starts again too", async () => {
  const asked = fetch(`${server.url}_file/data/my/slow.txt`);
  await untilStalled("sh");
  saveWarnAt(2.8);
  expect(await (await asked).text()).toBe("default: 2.8\n");
  saveWarnAt(2.5);
});

test("a page that cannot be read, or is slow to read, holds up no other, and comes back", async () => {
  write("src/pages/refused.md", "Before");
  write(
    "src/pages/slow.md.ts",
    `import { GUARDIAN_SETTINGS as S } from "../lib/guardian/settings.js";
    if (S.warnTtcS.default !== 2.5) await new Promise(() => setInterval(() => {}, 100));
    console.log("Slow");`,
  );
  const [refused, slow] = [await browser.newPage(), await browser.newPage()];
  await refused.goto(`${server.url}pages/refused.html`);
  await slow.goto(`${server.url}pages/slow.html`);
  await open("");
  write("src/pages/refused.md", "${Plot.plot({})}");
  await textOf(refused, ".cut-off").toContain("no longer being updated");
  expect(server.output).toContain("the site may not fetch");
  for (const ttcS of [2.1, 2.2, 2.5]) {
    saveWarnAt(ttcS);
    await untilWarnAt(ttcS);
  }
  write("src/pages/refused.md", "After");
  await textOf(refused, "main").toBe("After");
  expect(await refused.locator(".cut-off").count()).toBe(0);
  await Promise.all([refused.close(), slow.close()]);
});

test("a page is dimmed while its file is gone, and recovers from a mistyped loader", async () => {
  const study = (name) => `\`\`\`js
import { loadJson } from "../components/loading.js";
display(await loadJson(FileAttachment("../data/my/${name}.json").href));
\`\`\``;
  write("src/pages/study.md", study("warn"));
  await expect.poll(async () => (await fetch(`${server.url}pages/study.html`)).ok).toBe(true);
  await open("pages/study.html");
  rmSync(path("src/pages/study.md"));
  await expect.poll(() => opacityOf("main"), PATIENCE).toBeLessThan(0.5);
  write("src/pages/study.md", study("wran"));
  await textOf(page, "main").toMatch(/no file or loader for .*wran\.json/);
  write("src/pages/study.md", study("warn"));
  await textOf(page, "main:visible").toContain("2.5 s");
  expect(await opacityOf("main")).toBe(1);
});

test("a plain loader in a folder of its own follows the library, and what else it imports", async () => {
  await open("pages/mine.html");
  await textOf(page, "main").toBe("Warn at 2.5 s.");
  saveWarnAt(2.7);
  await textOf(page, "main").toBe("Warn at 2.7 s.");
  edit("unit.ts", " s", " seconds");
  await textOf(page, "main").toBe("Warn at 2.7 seconds.");
});
