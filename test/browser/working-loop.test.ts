// npm run dev, with an arbiter of the user's own.
import { afterAll, beforeAll, expect, test } from "vitest";
import { launchBrowser, settled } from "../../scripts/site/browser.js";
import { useCheckout } from "./checkout.js";
import { BROKEN_TEXT, commandsOn, PATIENCE, textOf } from "./visit.js";

const { read, write, edit, dev } = useCheckout();

const SETTINGS = "src/lib/guardian/settings.ts";
const settings = read(SETTINGS);
const saveWarnAt = (ttcS) =>
  write(SETTINGS, settings.replace("default: 2.5,", `default: ${ttcS},`));

const MINE = `import { answer, needsEgo } from "./answer.js";
export const parameters = { brakeGapM: { default: 0, min: 0, max: 200 } };
export default ({ brakeGapM }) => ({
  needsEgo,
  step: (reports) =>
    reports.some(({ rangeM }) => rangeM < brakeGapM) ? { decision: "Brake", reason: "too near" } : answer,
});`;
const saveAnswer = (answer, needsEgo = false) =>
  write("answer.ts", `export const answer = "${answer}", needsEgo = ${needsEgo};`);

let server, browser, page;

async function open(address) {
  await page.goto(server.url + address);
  await settled(page);
}

const untilWarnAt = (ttcS) =>
  expect
    .poll(
      () =>
        page
          .locator("details tr", { hasText: "warnTtcS" })
          .locator("td:last-child")
          .allTextContents(),
      PATIENCE,
    )
    .toEqual([String(ttcS)]);

async function untilFailure(cause) {
  await textOf(page, ".failure:visible").toMatch(cause);
  expect(await page.locator(".failure:visible").count()).toBe(1);
  expect(await page.locator("body").innerText()).not.toMatch(
    /RuntimeError|Failed to fetch|\n\s+at /,
  );
}

async function untilMended() {
  await page.locator("#acceptance table, .lab table").waitFor(PATIENCE);
  await expect.poll(() => page.locator(".failure, .observablehq--error").count(), PATIENCE).toBe(0);
}

beforeAll(async () => {
  saveAnswer("Warn");
  write("mine.ts", MINE);
  write("drives/one.csv", "time_s,range_m,range_rate_mps,ego_speed_mps\n0,50,0,20\n1,far,0,20\n");
  server = await dev({ GUARDIAN_ARBITER: "mine.ts", GUARDIAN_DRIVES: "drives" });
  browser = await launchBrowser();
  page = await browser.newPage();
  await open("?arbiter=guardian&open=acceptance");
});

afterAll(() => browser?.close());

test("a syntax error in guardian is one message, which the next good save clears", async () => {
  write(SETTINGS, "\n\nexport const = ;");
  await untilFailure(/src\/lib\/guardian\/settings\.ts, line 3: Unexpected token/);
  await page.reload();
  await untilFailure(/settings\.ts, line 3/);
  const notes = await browser.newPage();
  await notes.goto(`${server.url}pages/safety.html`);
  await textOf(notes, "main").toMatch(/^There are no results\. src\S+settings\.ts, line 3/);
  await notes.close();
  saveWarnAt(2.5);
  await untilWarnAt(2.5);
  await untilMended();
});

test("the overview is about the user's arbiter, whose imports are watched", async () => {
  await open("#the-acceptance-table");
  await textOf(page, "h1").toContain("mine.ts");
  expect((await commandsOn(page))[0]).toContain("--arbiter mine.ts");
  expect(await page.locator("details details").textContent()).toMatch(/Brake gap \(m\)/);
  expect(await page.locator("details details").textContent()).not.toContain("warnTtcS");
  await textOf(page, "#acceptance tr:has-text('Empty-road runs')").toContain("100% (5/5)");
  write("answer.ts", "\nexport const = ;");
  await untilFailure(/answer\.ts:2:\d+.*Expected identifier/);
  saveAnswer("NoAction", true);
  await untilMended();
  await textOf(page, "#acceptance tr:has-text('Empty-road runs')").toContain("not applicable");
});

test("a bad drive is blamed on its file and line, and not on the arbiter", async () => {
  await page.goto(`${server.url}pages/benefit.html`);
  await untilFailure(/^There are no results\. drives\/one\.csv, line 3: .*far/);
  edit("drives/one.csv", "far", "50");
  edit("drives/one.csv", "range_m", "Gap");
  await untilFailure(/\{"version":1,"columns":\{"range_m":"Gap.*GUARDIAN_MAPPING/);
  expect(await page.locator(".failure").innerText()).not.toContain("--");
  edit("drives/one.csv", "Gap", "range_m");
  await textOf(page, "#sources").toContain("The drives are those in the folder “drives”");
  await textOf(page, ".answer").toMatch(
    /in 2\d m of recorded driving \(too short a drive for a rate/,
  );
});

// By now the arbiter needs the car's state, and never alerts.
const SAID = {
  "index.html":
    /No, as far as 2 suites of tests can tell: mine\.ts misses[^]*In the acceptance table, it misses \d of 11 requirements, with 11 more not applicable/,
  "pages/benefit.html": /mine\.ts avoids 0% of/,
  "pages/ccrb.html": /These scenarios are not applicable to mine\.ts/,
  "pages/failures.html":
    /Where does mine\.ts fail[^]*worst failure of mine\.ts is an avoidable contact/,
  "pages/protocols.html": /mine\.ts fails all 4 protocols[^]*Not applicable to it: 2 cells/,
  "pages/robustness.html": /already misses \d rows with no fault at all[^]*not applicable to it/,
  "pages/timing.html": /not applicable to mine\.ts/,
  "pages/tradeoff.html": /not applicable to mine\.ts/,
};

test.each(Object.keys(SAID))("%s is true of an arbiter that fails", async (address) => {
  await open(address);
  await textOf(page, "main").toMatch(SAID[address]);
  expect(await page.locator("main").innerText()).not.toMatch(BROKEN_TEXT);
  expect(await page.locator(".observablehq--error, .message").allInnerTexts()).toEqual([]);
});

test("a finding opens a run that fails, and a map held at its values", async () => {
  await open("pages/failures.html");
  await page.locator(".findings summary").first().click();
  const [, speedKph] = /At (\S+) km\/h/.exec(
    await page.locator(".findings li").first().innerText(),
  );
  await page.getByRole("link", { name: "Map around it" }).first().click();
  await page.waitForURL(new RegExp(`speedKph=${speedKph}`));
  await textOf(page, "#map-verdict").toMatch(/avoidable contact in [1-9]/);
  await page.getByRole("link", { name: "Replay the worst" }).click();
  await textOf(page, ".answer").toMatch(/mine\.ts\.\s+Contact at[^]*was avoidable/);
});

test("the lab has sliders for its parameters, which go with a link to the replay", async () => {
  await open("pages/lab.html?trials=100");
  await page.getByLabel("Brake gap (m)", { exact: true }).fill("150");
  await textOf(page, ".verdict").toContain("Brake gap (m) 150");
  await page.locator("tr", { hasText: "benign runs with any alert" }).locator("a").first().click();
  await textOf(page, ".reasons").toContain("mine.ts: too near");
});
