import { existsSync, readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { guardian, guardianJson } from "../scripts/in-process.js";
import { scratch } from "../scripts/scratch.js";
import { among, APPROACH, range, variation } from "./fixture.js";

const { path, write } = scratch();
for (const [name, text] of Object.entries(APPROACH)) write(name, text);
const FILE = path("approach.xosc");
// No Brake can stop within 5 m, and 40 m/s breaks a constraint.
const CASES = write(
  "cases.xosc",
  variation("approach.xosc", among("speed", 15, 40), among("gap", 5, 60)),
);

describe("trace", () => {
  test("plays a file with its parameters, its names and road sensors", async () => {
    const { json } = await guardianJson(
      `trace --scenario ${FILE} --set speed=10 --set gap=30 --arbiter silent`,
    );
    expect(json).toMatchObject({
      sensors: "road",
      passedOver: ["environment actions"],
      run: { finish: "contact" },
    });
    expect(json.frames[20].objects).toMatchObject([
      { name: "Lead", rangeM: expect.closeTo(20), widthM: 2.2 },
    ]);
  });

  test("reads a file as Windows saves it", async () => {
    const text = APPROACH["approach.xosc"]
      .replace("roads/road", "roads\\road")
      .replaceAll("\n", "\r\n");
    const { stdout } = await guardian(`trace --scenario ${write("WINDOWS.XOSC", `\uFEFF${text}`)}`);
    expect(stdout).toContain("Passed over in the scenario's files: environment actions.");
  });

  test.each([
    [`trace --scenario ${FILE} --set speed=fast`, '"speed" must be a number, and is "fast"'],
    [
      `trace --scenario ${FILE} --set speed=31`,
      "breaks its constraints: greaterThan 0 and lessOrEqual 30",
    ],
    [`trace --scenario ${FILE} --set speed`, "must be NAME=VALUE"],
    [`trace --scenario ${FILE} --ego Car`, 'with --ego, from "Lead", "Ego"'],
    [
      `trace --scenario ${write("far/a.xosc", APPROACH["approach.xosc"])}`,
      /LogicFile .* cannot read .*road.xodr/,
    ],
    [
      `trace --scenario ${write("dir.xosc", APPROACH["approach.xosc"].replace("/road.xodr", ""))}`,
      "not an ordinary file",
    ],
    [
      `trace --scenario ${write("self.xosc", variation("self.xosc"))}`,
      "a variation and not a scenario",
    ],
    [`trace --scenario ${write("huge.xosc", " ".repeat(16_000_001))}`, "is over 16 MB"],
    [`trace --scenario ${FILE} --log ${path("roads/road.xodr")}`, "this command also reads it"],
    ["trace --scenario cut-in --set a=1", "--set is for a .xosc file"],
    ["metrics --ego Car", "--ego is for a .xosc file"],
    [`metrics --scenario ${FILE} --sample 3`, "--sample is for a variation file"],
  ])("refuses bad input, case %#", async (words, cause) => {
    await expect(guardian(words)).rejects.toThrow(cause);
  });
});

describe("metrics", () => {
  test("fails an arbiter that never brakes, for the avoidable contact alone", async () => {
    const { json, code } = await guardianJson(`metrics --scenario ${CASES} --arbiter silent`);
    expect(code).toBe(1);
    expect(json.trials).toBe(20);
    expect(json.variations).toMatchObject([
      {
        combinations: 4,
        leftOut: 2,
        cases: 2,
        failingCases: 1,
        avoidableContacts: 20,
        unavoidableContacts: 20,
      },
    ]);
    expect(json.cases).toMatchObject([
      {
        parameters: { speed: 15, gap: 5 },
        passed: true,
        unavoidableContacts: 20,
        maxImpactKph: 54,
      },
      { parameters: { speed: 15, gap: 60 }, passed: false, avoidableContacts: 20, seed: 21 },
    ]);
    expect(json.replays[0].command).toBe(json.cases[1].command);

    const { json: again } = await guardianJson(json.cases[1].command.replace("guardian ", ""));
    expect(again.run).toMatchObject({ seed: 21, finish: "contact", avoidable: true });
    expect(again.frames[0].truth.rangeM).toBe(60);
  });

  test("passes one that brakes, and still tells of the contacts too late to blame", async () => {
    const runs = path("runs.csv");
    const { stdout, code } = await guardian(`metrics --suite ${CASES} --trials 2 --export ${runs}`);
    expect(code).toBe(0);
    expect(stdout).toContain("4 combinations, 2 left out by constraints; ran 2 cases.");
    expect(stdout).toMatch(
      /#1 +\| 5 +\| contact too late to blame in 2\/2.*\n#2 +\| 60 +\| no contact/,
    );
    expect(
      readFileSync(runs, "utf8").match(/cases.xosc#\d.*road|road.*cases.xosc#\d/g),
    ).toHaveLength(4);
  });

  test("fails for one bad case among hundreds", async () => {
    const many = write("speeds.xosc", variation("approach.xosc", range("speed", 5, 7.5, 0.01)));
    const arbiter = write(
      "gap.js",
      `export default () => { let start; return { step: (_, { speedMps }) => (start ??= speedMps) === 5 ? "NoAction" : "Brake" }; };`,
    );
    const { json, code } = await guardianJson(
      `metrics --scenario ${many} --arbiter ${arbiter} --trials 1`,
    );
    expect(json.variations).toMatchObject([{ cases: 251, failingCases: 1 }]);
    expect(code).toBe(1);
  });

  test("counts them apart for a single scenario too", async () => {
    const { json } = await guardianJson(`metrics --scenario ${FILE} --set gap=5 --trials 3`);
    expect(json.variations).toMatchObject([{ cases: 1, unavoidableContacts: 3 }]);
  });

  test("runs a case of a sample as it runs in the whole, and lists only so many", async () => {
    const many = write("many.xosc", variation("approach.xosc", range("gap", 40, 55, 0.1)));
    const words = `metrics --scenario ${many} --arbiter silent --trials 1 --workers 1`;
    const [{ json: whole }, { json: sample }] = [
      await guardianJson(words),
      await guardianJson(`${words} --sample 4`),
    ];
    expect([whole.cases.length, sample.cases.length]).toEqual([151, 4]);
    expect(whole.cases).toEqual(expect.arrayContaining(sample.cases));
    expect((await guardian(words)).stdout.match(/guardian trace/g)).toHaveLength(100);
  });
});

test("compare gives each case under both, and finds the one that is lost", async () => {
  const { json, code } = await guardianJson(
    `compare guardian silent --scenario ${CASES} --trials 8`,
  );
  expect(code).toBe(1);
  expect(json.cases.map(({ a, b }) => [a.passed, b.passed])).toEqual([
    [true, true],
    [true, false],
  ]);
  expect(json.replays[0]).toMatchObject({ change: "lost", commandB: json.cases[1].b.command });
  expect(json.measures[0].checks).toHaveLength(1);
});

describe("export", () => {
  const lead = {
    speeds: [
      { timeS: 1, speedKph: 60 },
      { timeS: 3.123, speedKph: 20 },
    ],
  };
  const turning = {
    name: "van",
    gapM: 40,
    lateralM: -7.4,
    widthM: 2.1,
    ...lead,
    laneChanges: [{ startS: 0.5, toLateralM: 0.3, peakLateralMps: 2 }],
  };
  const own = (name, content) => write(`${name}.json`, { version: 1, egoSpeedKph: 70, ...content });

  test.each([
    ["a cell", "closed-ccrb-12m-6", 0.01],
    ["a plate", "road/plate", 0.01],
    ["a pedestrian", "people/in-the-lane", 0.01],
    ["a cyclist", "people/overtaken", 0.01],
    ["a drawn encounter", "road/cut-out", 0.5],
    ["a title with markup", own("title", { title: '${<a & "b">}', gapM: 50, lead }), 0.01],
    [
      "a bend to the left",
      own("left", { gapM: 50, lead, bend: { radiusM: 60, to: "left" } }),
      0.01,
    ],
    [
      "a lane change on a bend",
      own("right", { objects: [turning], bend: { radiusM: 200, to: "right" } }),
      1.5,
    ],
    [
      "a lead that comes and goes",
      own("visit", { gapM: 50, lead: { ...lead, appearsS: 2, leavesS: 4 } }),
      0.01,
    ],
  ])("carries %s there and back", async (_, scenario, withinM) => {
    const out = path("there.xosc");
    const { json: account } = await guardianJson(`export ${scenario} --seed 3 --out ${out}`);
    const traced = async (name) =>
      (await guardianJson(`trace --scenario ${name} --seed 3 --arbiter silent`)).json;
    const [before, after] = [await traced(scenario), await traced(out)];

    expect(account.driftM).toBeLessThan(withinM);
    expect(after.title).toBe(before.title);
    expect(after.run.finish).toBe(before.run.finish);
    for (const [cycle, { objects }] of before.frames.slice(0, -5).entries()) {
      for (const { name, rangeM, lateralM, widthM, lengthM, objectClass } of objects) {
        const copy = after.frames[cycle].objects.find((one) => one.name === name);
        expect(copy).toMatchObject({ widthM, lengthM, objectClass });
        expect(Math.hypot(copy.rangeM - rangeM, copy.lateralM - lateralM)).toBeLessThan(
          account.driftM + 0.01,
        );
      }
    }
  });

  test("turns every place along the road, which on a bend is not the x axis", async () => {
    await guardian(`export road/bend-own-lane --out ${path("bend.xosc")}`);
    const text = readFileSync(path("bend.xosc"), "utf8");
    expect(text.match(/<Orientation type="relative" h="0"/g)).toHaveLength(
      text.match(/<Position>/g).length,
    );
  });

  test("says what it leaves behind", async () => {
    const file = own("driven", {
      gapM: 50,
      lead,
      driver: { reactionS: 1, decelMps2: 4 },
      car: { decelMps2: 5 },
    });
    const { stdout } = await guardian(`export ${file} --out ${path("driven.xosc")}`);
    expect(stdout).toContain(
      "no-contact; its basic sensors; its car's brake settings; its driver.",
    );
    const people = await guardian(`export people/rides-ahead --out ${path("people.xosc")}`);
    expect(people.stdout).toContain("the shorter reach at which people are seen");
  });

  test.each([
    ["hard-braking", "open loop"],
    ["people/hidden-child", "child crosses the road"],
    [own("twin", { objects: [{ name: "Ego", gapM: 9 }] }), "an object is called Ego"],
    [FILE, "OpenSCENARIO already"],
    [own("slide", { objects: [{ ...turning, speeds: undefined }] }), "from its script"],
  ])("refuses what it cannot carry, case %#", async (scenario, cause) => {
    await expect(guardian(`export ${scenario} --out ${path("no.xosc")}`)).rejects.toThrow(cause);
    expect(["no.xosc", "no.xodr"].map(path).some(existsSync)).toBe(false);
  });

  test("replaces no road but its own", async () => {
    await expect(
      guardian(`export closed-stopped-80 --out ${path("roads/road.xosc")}`),
    ).rejects.toThrow("it is not an earlier export of a road");
    expect(readFileSync(path("roads/road.xodr"), "utf8")).toBe(APPROACH["roads/road.xodr"]);
  });
});
