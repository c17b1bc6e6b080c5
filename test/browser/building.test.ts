import { cpSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, expect, onTestFinished, test } from "vitest";
import { launchBrowser, serveSite } from "../../scripts/site/browser.js";
import { readArrow } from "../../src/lib/files/run-arrow.js";
import { useCheckout } from "./checkout.js";
import { PATIENCE, textOf } from "./visit.js";

const { path, read, write, edit, dev, build } = useCheckout();

/** Every file of the built site, by name. */
const built = () =>
  Object.fromEntries(
    readdirSync(path("dist"), { recursive: true, withFileTypes: true })
      .filter((entry) => entry.isFile())
      .map((entry) => join(entry.parentPath, entry.name))
      .map((file) => [file, readFileSync(file, "latin1")]),
  );
const mentioning = (word) =>
  Object.entries(built()).flatMap(([file, text]) => (text.includes(word) ? file : []));
const served = async ({ url }, file) => (await fetch(`${url}_file/data/${file}`)).text();

function meanWarningTtcS() {
  const file = Object.keys(built()).find((name) => /\/runs\.\w+\.arrow$/.test(name));
  const runs = readArrow(readFileSync(file)).rows.filter(
    (run) => run.scenario === "cut-in" && run.arbiter === "guardian",
  );
  return runs.reduce((sum, run) => sum + run.firstWarnTtcS, 0) / runs.length;
}

beforeAll(() => {
  for (const page of readdirSync("src/pages")) {
    if (page.endsWith(".md")) write(`src/pages/${page}`, "# Left out");
  }
  const attached = [
    "acceptance.json",
    "slow.csv",
    "late.json",
    "runs.arrow",
    "user-arbiter.json",
  ].map((file) => `FileAttachment("data/${file}").href;`);
  write("src/index.md", ["# Data", "```js", ...attached, "```"].join("\n"));
  for (const name of ["previewed", "published"]) {
    write(
      `${name}-secret.ts`,
      `export default () => ({ step: () => ({ decision: "Warn", reason: "${name}-secret" }) });`,
    );
  }
  // It is bundled only when Framework asks for it, which is after the overview's loader.
  write(
    "src/data/[name].json.ts",
    `import { GUARDIAN_SETTINGS } from "../lib/guardian/settings.js";
    console.log(JSON.stringify({ delayS: GUARDIAN_SETTINGS.stoppingDelayS.default }));`,
  );
  write("src/data/slow.csv.ts", "setTimeout(console.log, 1000, 'a');");
  // As docs/site.md has the reader do.
  cpSync("examples/study/margins.arrow.ts", path("src/data/margins.arrow.ts"));
  cpSync("examples/study/margins.md", path("src/pages/margins.md"));
  edit(
    "src/data/margins.arrow.ts",
    'specNamed("autoware")',
    '{ ...specNamed("guardian", { arbiter: { stoppingDelayS: 0.1 } }), preset: "basic" }, ...FEATURED',
  );
  edit("src/pages/margins.md", "{ replayUrl }", "{ replayLink, replayUrl }");
  edit(
    "src/pages/margins.md",
    /$/,
    '\n<p id="first">${replayLink(rows[0], "The first run")}</p>\n',
  );
  write(
    "SAFETY-NOTES.md",
    "# Notes\n\n[A queue](examples/scenarios/motorway-queue.json), and [the manual](docs/site.md#publishing).\n",
  );
});

test("no preview or build is given another's arbiter, or results of older code", async () => {
  const [secret, plain] = [await dev({ GUARDIAN_ARBITER: "previewed-secret.ts" }), await dev()];
  for (const file of ["runs.arrow", "user-arbiter.json"]) {
    expect(await served(secret, file)).toContain("previewed-secret");
    expect(await served(plain, file)).not.toContain("-secret");
  }

  expect((await build({ GUARDIAN_ARBITER: "published-secret.ts" })).code).toBe(0);
  expect(mentioning("published-secret")).not.toEqual([]);
  expect(mentioning("previewed-secret")).toEqual([]);
  expect(mentioning(path(""))).toEqual([]);
  expect(await served(plain, "runs.arrow")).not.toContain("-secret");
  expect(await served(secret, "runs.arrow")).not.toContain("published-secret");

  const before = meanWarningTtcS();
  edit("src/lib/guardian/settings.ts", "default: 2.5,", "default: 2,");
  expect(await served(secret, "user-arbiter.json")).toContain("previewed-secret");
  expect((await build()).code).toBe(0);
  expect(mentioning("-secret")).toEqual([]);
  expect(before - meanWarningTtcS()).toBeGreaterThan(0.3);

  await Promise.all([secret.stop(), plain.stop()]);
  expect(readdirSync(path("src/.observablehq"))).toEqual(["cache"]);
}, 300_000);

test("a study tells two settings apart and replays each, and the links in the safety notes lead somewhere", async () => {
  const [browser, site] = await Promise.all([launchBrowser(), serveSite(path("dist"))]);
  onTestFinished(() => (site.close(), browser.close()));
  const page = await browser.newPage();
  await page.goto(`${site.url}pages/margins.html`);
  await expect.poll(() => page.locator("svg a line").count(), PATIENCE).toBeGreaterThan(300);
  await textOf(page, "[class*=swatches]").toMatch(
    /guardian\s+guardian \(stoppingDelayS=0.1, basic sensors\)/,
  );
  const hrefs = await page
    .locator("svg a")
    .evaluateAll((all) => all.map(({ href }) => href.baseVal));
  const benches = hrefs.map((href) =>
    ["arbiter", "sensors", "settings"].map((name) => new URL(href).searchParams.get(name)).join(),
  );
  expect([...new Set(benches)].sort()).toEqual([
    'guardian,basic,{"version":1,"arbiter":{"stoppingDelayS":0.1}}',
    "guardian,road,",
  ]);
  await textOf(page, "#first a").toBe("The first run");

  await page.goto(`${site.url}pages/safety.html`);
  await textOf(page, "main p").toBe(
    "A queue (none of 200 runs fails with the present code), and the manual (docs/site.md).",
  );
  const link = new URL(await page.locator("main p a").evaluate(({ href }) => href));
  expect(link.pathname).toMatch(/pages\/replay\.html$/);
  const file = new URLSearchParams(link.hash.slice(1)).get("file");
  expect(JSON.parse(file)).toEqual(JSON.parse(read("examples/scenarios/motorway-queue.json")));
});

test("a build is of one version, though the code is saved meanwhile", async () => {
  const settings = "src/lib/guardian/settings.ts";
  const versions = () =>
    new Set(
      Object.values(built()).flatMap((text) => text.match(/(?<="codeVersion": ?")\w+/g) ?? []),
    );
  const before = versions();
  const save = () => edit(settings, /(?<=stoppingDelayS: {\s+default: )[\d.]+/, "0.1");
  expect((await build({}, save)).code).toBe(0);
  expect(read(settings)).toMatch(/stoppingDelayS: {\s+default: 0.1,/);
  expect(mentioning('{"delayS":0.6}')).toHaveLength(1);
  expect(mentioning("default: 0.1,").filter((file) => file.includes("guardian/settings"))).toEqual(
    [],
  );
  expect([before.size, versions()]).toEqual([1, before]);

  expect((await build()).code).toBe(0);
  expect(mentioning('{"delayS":0.1}')).toHaveLength(1);
  expect(versions()).not.toEqual(before);
}, 300_000);

test("a build refuses to mix two versions of the user's arbiter", async () => {
  const before = built();
  write("answer.ts", 'export const answer = "Warn";');
  write(
    "two.ts",
    'import { answer } from "./answer.js"; export default () => ({ step: () => answer });',
  );
  const result = await build({ GUARDIAN_ARBITER: "two.ts" }, () =>
    edit("answer.ts", "Warn", "Brake"),
  );
  expect(result.code).toBe(1);
  expect(result.output).toContain("answer.ts changed during the build");
  expect(built()).toEqual(before);
});

test.each([
  ["does not compile", "\nexport default (;", /broken\.ts:2:\d+/],
  ["ends the process", "process.exit(0);", /ended with no result/],
])("a build whose arbiter %s says so, and leaves the last good site", async (_, code, cause) => {
  const before = built();
  write("broken.ts", code);
  const result = await build({ GUARDIAN_ARBITER: "broken.ts" });
  expect(result.code).toBe(1);
  expect(result.output).toMatch(cause);
  expect(built()).toEqual(before);
});

test("a loader whose failure has no place in a file is named", async () => {
  write("src/data/slow.csv.ts", 'throw "no data";');
  const { code, output } = await build();
  expect(code).toBe(1);
  expect(output).toContain("error: src/data/slow.csv.ts: no data");
});
