import { expect, test } from "vitest";
import { download, PATIENCE, runner, useBuiltSite } from "./visit.js";

const visit = useBuiltSite();

const decisions = ({ frames }) => frames.map(({ decision }) => decision);
const takesOn = async (page) => JSON.parse((await download(page, "every cycle")).text).takes;
const textOf = (page, selector) => expect.poll(() => page.locator(selector).innerText(), PATIENCE);

test.each([
  ["cut-in", "21", "per-report"],
  ["closed-ccrb-12m-6", "7", "fixed-ttc"],
])("%s, seed %s, decides as trace does, with %s overlaid", async (scenario, seed, versus) => {
  const page = await visit(`pages/replay.html?scenario=${scenario}&seed=${seed}&versus=${versus}`);
  const traced = ["guardian", versus].map((arbiter) =>
    runner("trace", "--scenario", scenario, "--seed", seed, "--arbiter", arbiter),
  );
  expect((await takesOn(page)).map(decisions)).toEqual(traced.map(decisions));
});

test("the scrubber takes the keyboard, and the address brings its cycle back", async () => {
  const page = await visit("pages/replay.html?scenario=hard-braking&seed=3&cycle=99");
  await page.getByLabel("Cycle").press("ArrowRight");
  const again = await visit(page.url());
  const { frames } = runner("trace", "--scenario", "hard-braking", "--seed", "3");
  expect(await again.locator(".clock").innerText()).toBe("5.00 s, cycle 100");
  expect(await again.locator(".reasons").innerText()).toContain(frames[100].explanation.reason);
});

test("Play runs to the last cycle", async () => {
  const page = await visit("pages/replay.html?cycle=185");
  await page.getByRole("button", { name: "Play" }).click();
  await textOf(page, ".clock").toContain("cycle 199");
});

test("a control changes the run and the address", async () => {
  const page = await visit("pages/replay.html");
  await page.getByLabel("Arbiter", { exact: true }).selectOption({ label: "silent" });
  await textOf(page, ".answer").toContain("no Brake");
  await page.getByLabel("Seed").fill("12");
  await textOf(page, ".answer").toContain("Seed 12");
  expect(page.url()).toContain("arbiter=silent&seed=12");
});

test("a scenario file runs as it does in the runner, and travels in the link", async () => {
  const file = "examples/scenarios/cut-in-in-fog.json";
  const page = await visit("pages/replay.html");
  await page.locator("input[type=file]").setInputFiles(file);
  await textOf(page, ".answer").toContain("A slow van");
  const [take] = await takesOn(await visit(page.url()));
  expect(decisions(take)).toEqual(decisions(runner("trace", "--scenario", file)));
});

test.each([
  ["scenario=<img src=x>", 'unknown scenario "<img src=x>"'],
  ["seed=-1", "seed must be a whole number"],
  ["versus=nobody", 'unknown arbiter "nobody"'],
  ["arbiter=autoware", "not applicable"],
  ['settings={"version":1,"arbiter":{"warnTtc":3}}', 'unknown setting "warnTtc"'],
  ["scenario=a.json#file={", "a.json is not valid JSON"],
])("the address ?%s gets a message", async (query, cause) => {
  const page = await visit(`pages/replay.html?${query}`);
  expect(await page.locator(".message").innerText()).toContain(cause);
  expect(await page.locator("main img").count()).toBe(0);
});
