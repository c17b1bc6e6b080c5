import { execFileSync, spawn } from "node:child_process";
import {
  cpSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { stripVTControlCharacters } from "node:util";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { launchBrowser, settled } from "../../scripts/site/browser.js";
import { readArrow } from "../../src/lib/files/run-arrow.js";
import { PATIENCE } from "./visit.js";

// These tests edit the library, so they work on a copy: the overview and the replay, with few trials.
const copy = mkdtempSync(join(tmpdir(), "guardian-site-"));
const read = (file) => readFileSync(join(copy, file), "utf8");
const write = (file, text) => writeFileSync(join(copy, file), text);

const SETTINGS = "src/lib/guardian/settings.ts";
const withWarnAt = (ttcS) =>
  readFileSync(SETTINGS, "utf8").replace("default: 2.5,", `default: ${ttcS},`);

beforeAll(() => {
  for (const path of [
    "src",
    "scripts",
    "observablehq.config.ts",
    "package.json",
    "tsconfig.json",
    "SAFETY-NOTES.md",
  ]) {
    cpSync(path, join(copy, path), { recursive: true });
  }
  for (const page of readdirSync("src/pages")) {
    if (page.endsWith(".md") && page !== "replay.md") write(`src/pages/${page}`, "# Left out");
  }
  symlinkSync(resolve("node_modules"), join(copy, "node_modules"));
  for (const loader of ["src/data/runs.arrow.ts", "src/data/rivals.arrow.ts"]) {
    write(loader, read(loader).replace(/TRIALS = \d+/, "TRIALS = 20"));
  }
});

afterAll(() => rmSync(copy, { recursive: true }));

test("changing a threshold in the library changes the rebuilt data", () => {
  const meanWarningTtcS = () => {
    execFileSync("npm", ["run", "build"], { cwd: copy, stdio: "ignore" });
    const folder = join(copy, "dist/_file/data");
    const file = readdirSync(folder).find((name) => name.startsWith("runs."));
    const { rows } = readArrow(readFileSync(join(folder, file)));
    const runs = rows.filter(({ scenario }) => scenario === "cut-in");
    return runs.reduce((sum, run) => sum + run.firstWarnTtcS, 0) / runs.length;
  };
  const before = meanWarningTtcS();
  write(SETTINGS, withWarnAt(2));
  expect(before - meanWarningTtcS()).toBeCloseTo(0.5, 1);
}, 300_000);

describe("under npm run dev", () => {
  let server, browser, page, url;
  let output = "";
  const untilOutput = (pattern) =>
    expect.poll(() => output, { ...PATIENCE, interval: 10 }).toMatch(pattern);
  const shownWarnAt = () =>
    page.locator("details tr", { hasText: "warnTtcS" }).locator("td").last().textContent();
  const untilShown = async (ttcS) => {
    await expect.poll(async () => Number(await shownWarnAt()), PATIENCE).toBe(ttcS);
    await settled(page);
  };

  beforeAll(async () => {
    write(SETTINGS, withWarnAt(2.5));
    write("answer.ts", 'export const answer = "Warn";');
    write(
      "mine.ts",
      'import { answer } from "./answer.js";\nexport default () => ({ step: () => answer });',
    );
    const env = { ...process.env, GUARDIAN_ARBITER: "mine.ts" };
    server = spawn("npm", ["run", "dev", "--", "--no-open"], { cwd: copy, env, detached: true });
    url = await new Promise((found, failed) => {
      server.on("exit", () => failed(new Error(output)));
      for (const stream of [server.stdout, server.stderr]) {
        stream.on("data", (data) => {
          output += stripVTControlCharacters(String(data));
          const address = /http:\/\/127\.0\.0\.1:\d+\//.exec(output);
          if (address) found(address[0]);
        });
      }
    });
    browser = await launchBrowser();
    page = await browser.newPage();
    await page.goto(url);
    await settled(page);
  });

  afterAll(async () => {
    await browser?.close();
    process.kill(-server.pid);
  });

  test("a save reaches the open page", async () => {
    write(SETTINGS, withWarnAt(3));
    await untilShown(3);
  });

  test("so does a save in the middle of a run", async () => {
    const loader = "src/data/runs.arrow.ts";
    const original = read(loader);
    const pause =
      'console.error("has read the library");\nawait new Promise((done) => setTimeout(done, 1500));\n';
    write(loader, original.replace("await ", `${pause}await `));
    await untilOutput("has read the library");
    write(SETTINGS, withWarnAt(3.5));
    await untilShown(3.5);
  });

  test("a syntax error shows, and the save that mends it is heard", async () => {
    write(SETTINGS, "export const = ;");
    await page.locator(".observablehq--error, .status.failed").first().waitFor(PATIENCE);
    write(SETTINGS, withWarnAt(4));
    await untilShown(4);
    expect(await page.locator(".observablehq--error").count()).toBe(0);
  });

  test("the user's arbiter joins the overview and the replay, and its imports are watched", async () => {
    const emptyRoad = () => page.locator("#acceptance tr", { hasText: "Empty-road" }).innerText();
    expect(await page.locator("h1").innerText()).toContain("mine.ts");
    expect(await emptyRoad()).toContain("100% (20/20)");
    write("answer.ts", 'export const answer = "NoAction";');
    await expect.poll(emptyRoad, PATIENCE).toContain("0% (0/20)");
    await page.goto(`${url}pages/replay.html?arbiter=mine.ts`);
    expect(await page.locator(".answer").innerText(PATIENCE)).toMatch(
      /mine\.ts.*no alert, no Brake/,
    );
  });
});
