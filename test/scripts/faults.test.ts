import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { guardian, guardianJson } from "./in-process.js";
import { scratch } from "./scratch.js";

const { path, write } = scratch();
const STOPPED = { version: 1, egoSpeedKph: 50, objects: [{ gapM: 70 }] };

test("--fault is in the verdict, and in the command that replays a failure", async () => {
  const { json, code } = await guardianJson(
    "metrics --scenario closed-stopped-80 --trials 2 --fault radar:silent --fault camera:silent",
  );
  expect([code, json.caveat]).toEqual([1, "With the faults radar:silent, camera:silent."]);
  expect(json.replays[0].command).toContain("--fault radar:silent --fault camera:silent");
});

test("a trace shows what was changed, and its log replays to the same decisions", async () => {
  const file = write("wrong.json", { ...STOPPED, faults: ["radar:rate-sign@1", "speed:jump@2"] });
  const { stdout } = await guardian("trace --noiseless --scenario", file, "--log", path("log.csv"));
  expect(stdout).toMatch(/r 42.2\/13.9.*\| r 42.2\/-13.9.* speed 50.0 km\/h, given as 78.8 km\/h/);
  expect(stdout).toContain("From 1.00 s, the radar turns the sign of its rate.");

  const { frames } = (await guardianJson("trace --noiseless --scenario", file)).json;
  const replayed = (await guardian("replay --format csv", path("log.csv"))).stdout;
  const decisions = replayed
    .trim()
    .split("\n")
    .slice(1)
    .map((line) => line.split(",")[2]);
  expect(decisions).toEqual(frames.map(({ decision }) => decision));
});

test("a recording takes faults, and warns of one that has nothing to act on", async () => {
  const rows = Array.from({ length: 60 }, (_, i) => `${i / 20},${40 - i / 2},-10`);
  const log = write("near.csv", `time_s,range_m,range_rate_mps\n${rows.join("\n")}`);
  const brakeS = async (...more) =>
    (await guardianJson("replay", log, ...more)).json.summary.brakeS;
  expect([await brakeS(), await brakeS("--fault", "radar:silent")]).toEqual([
    expect.closeTo(0.4, 0.5),
    0,
  ]);
  expect((await guardian("replay --fault speed:jump", log)).stderr).toContain("was not tested");
  expect((await guardian("replay --fault camera:late", log)).stderr).toContain("lacks a signal");

  const plan = write("drive-plan.json", { version: 1, suites: [{ recordings: [log] }] });
  const { stdout, code } = await guardian("gate --fault radar:silent", plan);
  expect([code, stdout]).toEqual([
    1,
    expect.stringMatching(/fault radar:silent[^]*took away most/),
  ]);
});

test.each([
  "metrics --scenario cut-in --trials 1",
  "trace --scenario cut-in",
  "compare silent guardian --scenario cut-in --trials 1",
  "sweep --param warnTtcS=2,3 --scenario cut-in --trials 1",
  "protocol un-r152 --trials 1",
  "search --budget 600",
])("%s says that a fault never acted", async (command) => {
  const { stdout } = await guardian(`${command} --fault radar:silent@400`);
  expect(stdout).toContain("radar:silent@400 was not tested: the run ended before it began.");
});

test("a fault that acts in only some runs is told with their share", async () => {
  const { json } = await guardianJson(
    "metrics --scenario cut-in --trials 20 --fault radar:late@0..20",
  );
  expect(json.remarks).toEqual([expect.stringMatching(/not tested in \d\d% of its runs/)]);
  expect(json.untestedFaults).toBeUndefined();
});

test.each([false, true])(
  "a fault that never acts makes a gate partial, with requireApplicable %s",
  async (requireApplicable) => {
    const suites = [
      { scenarios: [write("idle.json", { ...STOPPED, faults: ["camera:silent@60"] })], trials: 2 },
    ];
    const plan = write("idle-plan.json", { version: 1, requireApplicable, suites });
    const { stdout, code } = await guardian("gate", plan);
    expect([code, stdout]).toEqual([
      Number(requireApplicable),
      expect.stringContaining("partial: a fault never acted"),
    ]);
  },
);

test("both sides of a comparison and of a gate get the faults", async () => {
  const faults = "--trials 1 --fault radar:late";
  const { a, b } = (await guardianJson(`compare silent guardian --scenario cut-in ${faults}`)).json;
  const plan = write("plan.json", { version: 1, suites: ["cut-in"] });
  const [suite] = (await guardianJson(`gate --against silent ${faults}`, plan)).json.suites;
  for (const side of [a, b, suite, suite.against])
    expect(side.settings.faults).toEqual(["radar:late"]);
});

test("a search keeps the fault that a failure needs, and its file fails again", async () => {
  const domain = write("domain.json", {
    version: 1,
    kinds: ["stopped"],
    ranges: { speedKph: [20, 30], offsetM: 0 },
    faults: ["camera:silent", "radar:silent"],
  });
  const { json } = await guardianJson(
    "search --sensors road --budget 600 --domain",
    domain,
    "--out",
    path("found"),
  );
  const clear = json.findings.filter(({ frequency }) => frequency === "nearly always");
  expect(clear.map(({ fault }) => fault)).toEqual(["camera:silent"]);
  expect(JSON.parse(readFileSync(clear[0].file, "utf8")).faults).toEqual(["camera:silent"]);
  expect((await guardian("metrics --trials 5 --scenario", clear[0].file)).code).toBe(1);
});

test("a scenario file can wind its road, steer its car, and have oncoming cars and posts", async () => {
  const file = write("street.json", {
    ...STOPPED,
    road: [{ atM: 0 }, { atM: 30, radiusM: 200, to: "right" }],
    weave: { amplitudeM: 0.2, periodS: 4 },
    egoLaneChanges: [{ startS: 0, toLateralM: -3.5, peakLateralMps: 2 }],
    objects: [
      { gapM: 70 },
      { gapM: 90, lateralM: 3.5, speeds: [{ timeS: 0, speedKph: -50 }] },
      { kind: "post", gapM: 50, lateralM: -6, seenShare: 0.5 },
    ],
  });
  const { run, frames } = (await guardianJson("trace --arbiter silent --scenario", file)).json;
  expect([run.finish, frames[0].objects[1].closingMps]).toEqual([
    "clear",
    expect.closeTo(27, -0.5),
  ]);
});

test.each([
  [{ faults: ["radar:wraps"] }, /faults.0: the fault "radar:wraps" is unknown/],
  [{ road: [{ atM: 0, radiusM: 200 }] }, /give radiusM with to/],
  [{ road: [{ atM: 0 }], bend: { radiusM: 200, to: "left" } }, /not both/],
  [{ egoSpeedKph: 0, weave: { amplitudeM: 1, periodS: 4 } }, /needs 10 km\/h/],
])("a file with %j is refused", async (more, message) => {
  const file = write("bad.json", { ...STOPPED, ...more });
  await expect(guardian("trace --scenario", file)).rejects.toThrow(message);
});
