import { expect, test } from "vitest";
import { addressOf, commandsOn, download, rerun, runner, textOf, useBuiltSite } from "./visit.js";

const visit = useBuiltSite();

const decisions = ({ frames }) => frames.map(({ decision }) => decision);
const takesOn = async (page) => JSON.parse((await download(page, "every cycle")).text).takes;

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

test("a family with other sensors and settings decides as its own command does", async () => {
  const settings = '{"version":1,"arbiter":{"warnTtcS":3.5},"car":{"decelMps2":7}}';
  const page = await visit(
    `pages/replay.html?scenario=road/cut-in&sensors=basic&settings=${settings}`,
  );
  const file = JSON.parse((await download(page, "every cycle")).text);
  const traced = rerun((await commandsOn(page))[0]);
  expect(file).toMatchObject({ arbiter: ["guardian"], seed: 1, sensors: "basic" });
  expect(traced).toMatchObject({ sensors: "basic", settings: { arbiter: { warnTtcS: 3.5 } } });
  expect(decisions(file.takes[0])).toEqual(decisions(traced));
  await textOf(page, ".answer").toContain(`a margin of ${traced.run.marginS.toFixed(2)} s`);
});

test("the road shows every object and report, the path, and the track that decided", async () => {
  const { frames } = runner("trace", "--scenario", "road/cut-out");
  const { cycle, objects, reports } = frames.find(({ decision }) => decision === "Brake");
  const page = await visit(`pages/replay.html?scenario=road/cut-out&cycle=${cycle}`);
  const marks = (name) => page.locator(`.road [data-mark="${name}"]`);
  expect(await marks("object").locator("text").allTextContents()).toEqual(
    objects.map(({ name }) => name),
  );
  expect(await marks("report").count()).toBe(reports.length);
  const [ring, stopped, path] = await Promise.all(
    [
      marks("deciding track"),
      marks("object").filter({ hasText: "stopped" }).locator("polygon"),
      marks("predicted path"),
    ].map((mark) => mark.boundingBox()),
  );
  expect(Math.abs(ring.x + ring.width / 2 - stopped.x)).toBeLessThan(15);
  expect(Math.abs(ring.y + ring.height / 2 - (path.y + path.height / 2))).toBeLessThan(8);
});

test("a child is drawn as a person, in a parked car's shadow for as long as they are hidden", async () => {
  const scenario = "euro-ncap-2023-vru/cpnco-20";
  const out = runner("trace", "--scenario", scenario).frames.findIndex(
    ({ objects }) => !objects[2].hidden,
  );
  const shadedAt = async (cycle) => {
    const page = await visit(`pages/replay.html?scenario=${scenario}&cycle=${cycle}`);
    return page.locator('.road [data-mark="pedestrian"]').evaluate((figure) => {
      const { e: x, f: y } = figure.transform.baseVal[0].matrix;
      const shadow = figure.ownerSVGElement.querySelector('[data-mark="hidden from view"]');
      return [shadow.isPointInFill({ x: x - 6, y }), figure.parentNode.textContent.trim()];
    });
  };
  expect([await shadedAt(out - 3), await shadedAt(out + 3)]).toEqual([
    [true, "child, hidden"],
    [false, "child"],
  ]);
});

test("with two arbiters, each car has its own view from above", async () => {
  const page = await visit("pages/replay.html?scenario=closed-stopped-80&versus=silent&cycle=70");
  const [braked, unbraked] = await Promise.all(
    [0, 1].map((index) =>
      page.locator('.road [data-mark="object"] polygon').nth(index).boundingBox(),
    ),
  );
  expect(await page.locator('[data-mark="car"]').count()).toBe(2);
  expect(braked.x - unbraked.x).toBeGreaterThan(20);
});

test("on a bend, a car in the lane is drawn on the predicted path", async () => {
  const page = await visit("pages/replay.html?scenario=road/bend-own-lane&seed=2&cycle=40");
  const onPath = await page.evaluate(() => {
    const { x, y, width, height } = document
      .querySelector('[data-mark="object"] polygon')
      .getBBox();
    const path = document.querySelector('[data-mark="predicted path"]');
    const ends = [path.points[0], path.points[15]];
    return {
      bends: Math.abs(ends[0].y - ends[1].y) > 5,
      holds: path.isPointInFill(new DOMPoint(x + width / 2, y + height / 2)),
    };
  });
  expect(onPath).toEqual({ bends: true, holds: true });
});

test("a staged Brake shows its deceleration, and an open loop says that the car ignores it", async () => {
  const staged = await visit(
    "pages/replay.html?scenario=closed-stopped-80&arbiter=mathworks-aeb&cycle=30",
  );
  await textOf(staged, ".reasons").toMatch(/Brake at \d\.\d m\/s²/);
  await textOf(await visit("pages/replay.html?cycle=150"), ".player").toMatch(
    /gap 0.0 m.*the car ignores Brake/,
  );
});

test("a seed that is refused says so, and names the one in use", async () => {
  const page = await visit("pages/replay.html?seed=7");
  await page.getByLabel("Seed").fill("1.5");
  await textOf(page, ".invalid").toMatch(/Not applied.*whole number.* 7 is still in use/);
  expect(await addressOf(page)).toContain("seed=7");
});

test("the scrubber takes the keyboard, and the address brings its cycle back", async () => {
  const page = await visit("pages/replay.html?scenario=hard-braking&seed=3&cycle=99");
  await page.getByLabel("Cycle").press("ArrowRight");
  const again = await visit(await addressOf(page));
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
  expect(await addressOf(page)).toContain("arbiter=silent&seed=12");
});

test("a scenario file runs as it does in the runner, and travels in the link", async () => {
  const file = "examples/scenarios/cut-in-in-fog.json";
  const page = await visit("pages/replay.html");
  await page.locator("input[type=file]").setInputFiles(file);
  await textOf(page, ".answer").toContain("A slow van");
  await page.locator("h1").click();
  const [take] = await takesOn(await visit(await addressOf(page)));
  expect(decisions(take)).toEqual(decisions(runner("trace", "--scenario", file)));
});

test.each([
  ["scenario=<img src=x>", 'unknown scenario "<img src=x>"'],
  ["seed=-1", "seed must be a whole number"],
  ["sensors=fog", "sensors must be basic or road"],
  ["versus=nobody", 'unknown arbiter "nobody"'],
  ["arbiter=autoware", "not applicable"],
  ['settings={"version":1,"arbiter":{"warnTtc":3}}', 'unknown setting "warnTtc"'],
  ["scenario=a.json#file={", "a.json is not valid JSON"],
])("the address ?%s gets a message", async (query, cause) => {
  const page = await visit(`pages/replay.html?${query}`);
  expect(await page.locator(".message").innerText()).toContain(cause);
  expect(await page.locator("main img").count()).toBe(0);
});
