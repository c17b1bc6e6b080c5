import { describe, expect, test } from "vitest";
import { CLEAN, DOUBTFUL } from "../logs/shapes.js";
import { ahead, APPROACH, scenario, speed, tag, vehicle } from "../openscenario/fixture.js";
import { CRASH_TABLE, guardian, guardianJson } from "./in-process.js";
import { scratch } from "./scratch.js";

const { path, write } = scratch();

describe("a scenario folder", () => {
  for (const [name, text] of Object.entries(APPROACH)) write(`folder/${name}`, text);
  write("folder/a-catalog.xosc", APPROACH["catalogs/cars.xosc"]);
  write("folder/own.json", {
    version: 1,
    name: "own",
    egoSpeedKph: 50,
    objects: [{ gapM: 60 }],
  });

  test("runs its .xosc scenarios too, and names the folders that it does not enter", async () => {
    const { stdout, stderr } = await guardian(
      "metrics --json --trials 1 --scenario",
      path("folder/"),
    );
    const ran = JSON.parse(stdout).rows.flatMap(({ worst }) => worst?.scenario ?? []);
    expect(new Set(ran)).toEqual(new Set([path("folder/approach.xosc"), "own"]));
    expect(stderr).toMatch(/are not run: .*catalogs, .*roads/);
  });
});

test("a sweep has its drives' warnings in every form of its result", async () => {
  write("drives/a.csv", DOUBTFUL["zeros for no lead"][0]);
  write("drives/b.txt", CLEAN);
  const sweep = "sweep --param warnTtcS=2,3 --scenario empty-road --trials 1";
  const warning = /a.csv: .* a range of exactly 0/;
  const { json } = await guardianJson(`${sweep} --drives`, path("drives"));
  const { stdout, stderr } = await guardian(`${sweep} --format markdown --drives`, path("drives"));
  expect([json.warnings, stdout, stderr]).toEqual([
    [expect.stringMatching(warning)],
    expect.stringMatching(warning),
    expect.stringMatching(warning),
  ]);
  expect(stderr).toMatch(/drives: Passed over 1 file/);
});

test("a sweep says that copies of a drive lower its bounds", async () => {
  for (const name of ["a", "b"]) write(`copies/${name}.csv`, CLEAN);
  const sweep = "sweep --param warnTtcS=2,3 --scenario empty-road --trials 1 --drives";
  const { json } = await guardianJson(sweep, path("copies"));
  expect(json.warnings).toEqual([expect.stringMatching(/a.csv: .* may be a copy/)]);
});

describe("a label", () => {
  const logs = ["a", "b"].map((name) => write(`logs/${name}.csv`, CLEAN));
  const placed = async (header, cell) => {
    const labels = write("labels.csv", `${header},from_s,to_s\n${cell},2,6`);
    const { json } = await guardianJson("replay --labels", labels, ...logs);
    return json.labels.windows.map(({ file }) => file);
  };

  test.each([
    ["filename", "b.csv"],
    ["File name", "./b.csv"],
    ["log_file", ".\\logs\\b.csv"],
    ["path", "../logs//b"],
  ])("finds its log by a %s of %s", async (header, cell) => {
    expect(await placed(header, cell)).toEqual([logs[1]]);
  });

  test("does not match another folder's log", async () => {
    expect(await placed("file", "other/b.csv")).toEqual([]);
  });

  test("gets a warning when a column that is not read may name the log", async () => {
    const labels = write("labels.csv", "source,from_s,to_s\nb.csv,2,6");
    const { stderr } = await guardian("replay --labels", labels, logs[0]);
    expect(stderr).toMatch(/"source" is not read.* call it file or run/);
  });

  test("is refused when two columns could name the log", async () => {
    await expect(placed("filename,path", "a,b")).rejects.toThrow(/filename and path both say/);
  });
});

describe("ordinary files are read:", () => {
  const own = { version: 1, name: "own", egoSpeedKph: 50, objects: [{ gapM: 60 }] };
  const rowsOf = async (scenario) => {
    const { json } = await guardianJson("metrics --trials 1 --scenario", scenario);
    return json.rows.flatMap(({ worst }) => (worst ? [[worst.scenario, worst.value]] : []));
  };

  test("folders with the hidden files that macOS leaves", async () => {
    for (const [name, text] of Object.entries({ ...APPROACH, "own.json": own })) {
      write(`mac/${name}`, text);
      write(`mac/${name.replace(/[^/]*$/, "._$&")}`, "\0\x05\x16\x07Mac OS X");
    }
    expect(await rowsOf(path("mac/"))).toContainEqual([path("mac/approach.xosc"), 1]);
  });

  test("a scenario with a comma in its name, among others", async () => {
    const rows = await rowsOf(`empty-road,${write("wet, dark,slow.json", own)}, cut-in`);
    expect(new Set(rows.map(([name]) => name))).toEqual(new Set(["empty-road", "own", "cut-in"]));
  });

  test("XML with a namespace prefix", async () => {
    for (const [name, text] of Object.entries(APPROACH)) {
      const prefixed = text.replace(/<(\/?)/g, "<$1ns0:");
      write(
        `prefixed/${name}`,
        prefixed.replace(">", ' xmlns:ns0="urn:a" xmlns:s="urn:b" s:schemaLocation="c">'),
      );
    }
    expect(await rowsOf(path("prefixed/"))).toEqual([[path("prefixed/approach.xosc"), 1]]);
  });

  test("a crash table with a row of units, if they are SI", async () => {
    const table = (units) => write("units.csv", CRASH_TABLE.replace("\n", `\n${units}\n`));
    const { json } = await guardianJson("crashes --trials 1", table("-,m/s,m/s^2,m/s²,s,s,s,1"));
    expect(json.profiles).toBe(2);
    await expect(guardian("crashes", table(",km/h,,,s,s,s,"))).rejects.toThrow(
      /line 2: the unit "km\/h"/,
    );
  });
});

describe("a result says what the world did to the scenario:", () => {
  write("said/roads/road.xodr", APPROACH["roads/road.xodr"]);
  const limits = tag("Performance", { maxSpeed: 15, maxAcceleration: 9, maxDeceleration: 9 });
  const follower = {
    version: 1,
    name: "follower",
    egoSpeedKph: 50,
    objects: [{ name: "van", gapM: -30, speeds: [{ timeS: 0, speedKph: 90 }] }],
    untilS: 9,
    expect: "no-brake",
  };

  describe.each([
    [
      "capped.xosc",
      scenario({ carBody: vehicle("car", 2, limits) }),
      /Performance of Ego .* 15 m.s/,
    ],
    [
      "behind.xosc",
      scenario({ lead: [ahead(-30), speed(30)] }),
      /Lead ran into the car from behind/,
    ],
    ["behind.json", follower, /van ran into the car from behind/],
  ])("%s", (name, content, remark) => {
    const file = write(`said/${name}`, content);

    test("under the scenario's name", async () => {
      const { json } = await guardianJson("metrics --trials 1 --scenario", file);
      expect(json.remarks).toEqual([expect.stringMatching(`^${content.name ?? file}: `)]);
    });

    test.each(["metrics --trials 2", "trace", "compare silent guardian --trials 2"])(
      "in %s",
      async (command) => {
        const { stdout, code } = await guardian(`${command} --scenario`, file);
        expect([stdout, code]).toEqual([expect.stringMatching(remark), 0]);
      },
    );
  });
});
