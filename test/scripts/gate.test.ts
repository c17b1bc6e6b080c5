import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { TABLES } from "../../src/lib/protocols/catalogue.js";
import { guardian, guardianJson } from "./in-process.js";
import { scratch } from "./scratch.js";

const { path, write } = scratch();
const plan = (content) => write("plans/plan.json", { version: 1, ...content });
const gate = (content, ...more) => guardianJson("gate", plan(content), ...more);
const rowsOf = ({ json }) => json.suites.flatMap(({ rows }) => rows);

const EMPTY = { scenarios: "empty-road", trials: 20 };
const PASSING = { scenarios: ["road/passing-close", "road/plate"], trials: 3 };
const WARNING = ["--arbiter", "always-warn"];
const waiver = (row, more) => ({ row, reason: "Known: <AEB-12>", ...more });

write("plans/found/wall.json", { version: 1, egoSpeedKph: 50, objects: [{ gapM: 60 }] });

describe("with no plan", () => {
  test("it runs every suite that is not a protocol, and tells of its progress", async () => {
    const { stdout, stderr } = await guardian("gate --trials 2 --json");
    const names = JSON.parse(stdout).suites.map(({ name }) => name);
    expect(names).toEqual(Object.keys(TABLES));
    expect(stderr).toContain("[2/6] road: 36 runs");
  });

  test("it gives the rows that metrics gives", async () => {
    const { json, code } = await guardianJson("gate --trials 2 --arbiter per-report");
    const { rows } = (await guardianJson("metrics --suite road --trials 2 --arbiter per-report"))
      .json;
    expect([json.suites[1].rows, code]).toMatchObject([rows, 1]);
  });
});

describe("an entry", () => {
  test("may be a name or a path, which is from the plan's folder", async () => {
    const { json } = await gate({ suites: ["road/plate", "found/", "un-r152"] }, "--trials", "1");
    expect(json.suites.map(({ rows }) => rows[0].name)).toEqual([
      "road/plate",
      path("plans/found/wall.json"),
      "failed-runs",
    ]);
  });

  test("has the default trials of its kind", async () => {
    const { json } = await gate({ suites: ["empty-road", "un-r152"] }, "--arbiter", "silent");
    expect(json.suites.map(({ trials }) => trials)).toEqual([1000, 100]);
  });

  test("has its own seeds, sensors and settings, and its command traces that very run", async () => {
    write("plans/weak.json", { version: 1, car: { decelMps2: 3, deadTimeS: 0.3 } });
    const settings = { file: "weak.json", arbiter: { warnTtcS: 3 } };
    const entry = {
      scenarios: "closed-stopped-80",
      trials: 2,
      seed: 50,
      sensors: "road",
      settings,
    };
    const result = await gate({ suites: [entry] }, "--param", "deadTimeS=0.4");
    const { evidence } = rowsOf(result).find(({ name }) => name === "closed-no-contact");
    const { json } = await guardianJson(evidence.command.replace("guardian ", ""));
    expect(json).toMatchObject({
      sensors: "road",
      settings: { car: { decelMps2: 3, deadTimeS: 0.4 }, arbiter: { warnTtcS: 3 } },
      run: { seed: expect.toBeOneOf([50, 51]), impactKph: evidence.impactKph },
    });
  });

  test("that narrows a suite is named so, and partial", async () => {
    const { json } = await gate({ suites: [{ ...EMPTY, suite: "acceptance" }] });
    expect([json.suites[0].name, json.partial]).toEqual(["part of acceptance", true]);
  });

  test("with a confidence fails on too few runs", async () => {
    const result = await gate({ suites: [{ ...EMPTY, confidence: 0.95 }] });
    expect([rowsOf(result)[0].status, result.code]).toEqual(["inconclusive", 1]);
  });
});

describe("a waiver", () => {
  const waived = { suites: [EMPTY], waivers: [waiver("empty-road-alerts")] };

  test("lets a missed row through, and stands beside the verdict in every format", async () => {
    expect((await gate({ suites: [EMPTY] }, ...WARNING)).code).toBe(1);
    for (const format of ["text", "markdown", "junit", "json"]) {
      const { stdout, code } = await guardian("gate --format", format, plan(waived), ...WARNING);
      expect([code, stdout]).toEqual([0, expect.stringContaining("AEB-12")]);
      expect(stdout).toMatch(/missed/);
    }
  });

  test("is pointed out once its row is met", async () => {
    const { stdout, code } = await guardian("gate", plan(waived));
    expect([code, stdout]).toEqual([0, expect.stringContaining("no longer needed")]);
  });

  test("holds only in the entry that it names", async () => {
    const waivers = [waiver("empty-road-alerts", { suite: "empty-road (2)" })];
    const { json } = await gate({ suites: [EMPTY, EMPTY], waivers }, ...WARNING);
    expect(json.suites.map(({ passed }) => passed)).toEqual([false, true]);
  });

  test("may name our checks of a protocol, or a file's row by its path in the plan", async () => {
    const rows = ["control/empty-road", "early-brakes", "found/wall.json"];
    const result = await gate(
      { suites: ["un-r152", "found/"], waivers: [waiver(rows)] },
      ...["--trials", "1", "--arbiter", "silent"],
    );
    expect(rowsOf(result).flatMap((row) => row.waiver?.needed ?? [])).toEqual([false, false, true]);
  });

  test("does not excuse a regression", async () => {
    expect((await gate(waived, ...WARNING, "--against", "guardian")).code).toBe(1);
  });
});

test("a plan's own target decides the row, and is shown with the usual one", async () => {
  const tap = { scenarios: "road/brake-tap", trials: 100 };
  const targets = [{ row: "road/brake-tap", atMost: 0.001, reason: "Fleet data" }];
  const { stdout, code } = await guardian("gate", plan({ suites: [tap], targets }));
  expect(stdout).toContain("own target is ≤ 0.1%, in place of ≤ 20%: “Fleet data”");
  expect([code, (await gate({ suites: [tap] })).code]).toEqual([1, 0]);
});

describe("rows that are not applicable", () => {
  const SILENT = ["--arbiter", "silent"];

  test("make the verdict partial, and fail it if the plan says so", async () => {
    const lenient = await gate({ suites: [PASSING] }, ...SILENT);
    const strict = await gate({ suites: [PASSING], requireApplicable: true }, ...SILENT);
    expect([lenient.json.partial, lenient.code, strict.code]).toEqual([true, 0, 1]);
  });

  test("fail an entry that has no other", async () => {
    const only = { ...PASSING, scenarios: "road/passing-close" };
    expect((await gate({ suites: [EMPTY, only] }, ...SILENT)).code).toBe(1);
  });
});

describe("--against", () => {
  const suites = [{ scenarios: "closed-stopped-80", trials: 20 }];
  const regressionsIn = ({ json }) => json.suites[0].against.regressions.map(({ row }) => row);

  test("fails on what compare calls a regression, though every row is met", async () => {
    const later = ["--param", "stoppingDelayS=0.4"];
    const result = await gate({ suites }, "--against", "guardian", ...later);
    const { json } = await guardianJson(
      "compare guardian guardian --scenario closed-stopped-80 --trials 20 --param-b",
      later[1],
    );
    const regressed = [...json.rows, ...json.measures].filter((row) => row.regressed);
    expect(regressionsIn(result)).toEqual(regressed.map(({ id }) => id));
    expect([regressed.length > 0, rowsOf(result).some((row) => row.failsGate)]).toEqual([
      true,
      false,
    ]);
    expect(result.code).toBe(1);
  });

  test("takes a settings file in place of the command's, and says when its car differs", async () => {
    const weak = write("weak.json", { version: 1, car: { decelMps2: 7.5 } });
    const usual = write("usual.json", { version: 1 });
    const { stdout, code } = await guardian(
      `gate --settings ${weak} --against ${usual}`,
      plan({ suites }),
    );
    expect(stdout).toMatch(
      /REGRESSED. Least gap.*other conditions. Sensors: basic. Car: the default\./s,
    );
    expect(code).toBe(1);
  });

  test("fails on a row that was met, and that the arbiter can no longer take", async () => {
    const needy = write(
      "needy.js",
      'export default () => ({ needsEgo: true, step: () => "NoAction" });',
    );
    const quiet = { scenarios: ["empty-road", "closed-empty-road"], trials: 2 };
    const result = await gate({ suites: [quiet] }, "--arbiter", needy, "--against", "silent");
    expect(regressionsIn(result)).toEqual(["empty-road-alerts"]);
  });

  test("gives both the same car, and the entry's own parameters", async () => {
    const entry = { ...suites[0], settings: { arbiter: { stoppingDelayS: 0.4 } } };
    const result = await gate(
      { suites: [entry] },
      "--against",
      "guardian",
      "--param",
      "jerkMps3=20",
    );
    expect(result.json.suites[0].against.settings).toEqual(result.json.suites[0].settings);
    expect(regressionsIn(result)).toEqual([]);
  });
});

describe("recordings", () => {
  /** 4 s behind a lead that starts at this range, and closes at 5 m/s. */
  const log = (name, startM, confidence = 0.9) =>
    write(
      `plans/${name}.csv`,
      [
        "time_s,range_m,range_rate_mps,confidence,ego_speed_mps",
        ...Array.from({ length: 80 }, (_, i) => `${i / 20},${startM - i / 4},-5,${confidence},20`),
      ].join("\n"),
    );
  const missedIn = async (entry, ...more) =>
    rowsOf(await gate({ suites: [entry] }, ...more)).flatMap((row) =>
      row.failsGate ? row.name : [],
    );
  log("quiet", 90);
  log("close", 22);
  log("faint", 22, 0.1);

  test("pass when quiet, and fail on a Brake or on what could not be judged", async () => {
    expect(await missedIn("quiet.csv")).toEqual([]);
    expect(await missedIn("quiet.csv", ...WARNING)).toEqual(["alert-time"]);
    expect(await missedIn("close.csv")).toEqual(["false-brakes", "alert-time"]);
    expect(await missedIn("faint.csv")).toEqual(["unjudged-logs"]);
  });

  test("are not all judged if their folder holds one that was not read", async () => {
    const quiet = readFileSync(path("plans/quiet.csv"), "utf8");
    for (const name of ["a.csv", "a.blf", "notes.log"]) write(`plans/days/${name}`, quiet);
    expect(await missedIn({ recordings: "days/" })).toEqual([]);
    write("plans/days/b.blf", quiet);
    expect(await missedIn({ recordings: "days/" })).toEqual(["unjudged-logs"]);
    const { json } = await gate({ suites: [{ recordings: "days/" }] });
    expect(json.suites[0].remarks.at(-1)).toMatch(/may be recordings: .*b.blf/);
  });

  test("with labels want an alert in each window, and none outside", async () => {
    write("plans/labels.csv", "from_s,to_s\n0.5,4\n");
    const entry = { recordings: "close.csv", labels: "labels.csv" };
    expect(await missedIn(entry)).toEqual([]);
    expect(await missedIn(entry, "--arbiter", "silent")).toEqual(["events-caught"]);
  });

  test("regress on one more false Brake, even within the plan's own target", async () => {
    const targets = [{ row: "false-brakes", atMost: 5, reason: "Signs" }];
    const { json } = await gate({ suites: ["close.csv"], targets }, "--against", "always-warn");
    expect(json.suites[0].against.regressions).toMatchObject([{ row: "false-brakes" }]);
  });

  test("regress when a waived row gets worse", async () => {
    const content = { suites: ["close.csv"], waivers: [waiver("alert-time")] };
    const { json } = await gate(content, ...WARNING, "--against", "guardian");
    expect(json.suites[0].against.regressions).toMatchObject([{ row: "alert-time" }]);
  });

  test("are not called quiet for an arbiter from which a neighbour was hidden", async () => {
    const lines = readFileSync(path("plans/close.csv"), "utf8").split("\n");
    write("plans/aside.csv", lines.map((line, i) => `${line},${i ? 2.6 : "lateral_m"}`).join("\n"));
    const [falseBrakes] = rowsOf(await gate({ suites: ["aside.csv"] }, "--arbiter", "per-report"));
    expect(falseBrakes.status).toBe("not applicable");
  });

  test("that cannot be read give no verdict", async () => {
    write("plans/junk.csv", "a,b\n1,2\n");
    await expect(missedIn({ recordings: ["quiet.csv", "junk.csv"] })).rejects.toThrow("junk.csv");
  });
});

test.each([
  [{ version: 2 }, "version: must be 1"],
  [{ suites: [] }, "suites: Too small"],
  [{ suites: ["road/cutin"] }, "(did you mean road/cut-in?)"],
  [{ suites: ["found"] }, "found is a folder"],
  [{ suites: ["raod"] }, "(did you mean road?)"],
  [{ suites: [{ suite: "road", trails: 5 }] }, "(did you mean trials?)"],
  [{ waviers: [] }, "(did you mean waivers?)"],
  [{ suites: [{ trials: 5 }] }, "give a suite, a protocol, scenarios or recordings"],
  [{ suites: [{ suite: "road", labels: "a.csv" }] }, "labels goes with recordings"],
  [{ suites: [{ recordings: "a.csv", trials: 5 }] }, "trials does not go with recordings"],
  [{ suites: [{ recordings: "a.csv", sensors: "road" }] }, "sensors goes with simulateSensors"],
  [
    { suites: [{ suite: "road", settings: { arbiter: { warnTtc: 3 } } }] },
    "(did you mean warnTtcS?)",
  ],
  [{ suites: ["gone.json"] }, "plan.json, in gone.json: cannot read"],
  [{ waivers: [waiver("road/plates")] }, "which is no row of this plan (did you mean road/plate?)"],
  [{ suites: [EMPTY], waivers: [waiver("chatter")] }, "which is no row of this plan"],
  [{ waivers: [waiver("chatter", { suite: "road" })] }, "which is no row of road"],
  [{ waivers: [waiver("chatter", { suite: "acceptence" })] }, "(did you mean acceptance?)"],
  [{ waivers: [{ row: "chatter" }] }, "waivers.0.reason: is missing"],
  [{ waivers: [{ row: "chatter", reason: " " }] }, "reason: must not be empty"],
  [{ waivers: [waiver("chatter"), waiver("chatter")] }, "chatter has more than one waiver"],
  [{ targets: [waiver("chatter")] }, "give one of atLeast and atMost"],
  [{ targets: [waiver("chatter", { atLeast: 0.5 })] }, "must be atMost"],
  [{ targets: [waiver("chatter", { atMost: 5 })] }, "is a share from 0 to 1"],
  [{ targets: [waiver("chatter", { atMost: 1 })] }, "could never be missed"],
])("the plan %j is refused: %s", async (content, message) => {
  await expect(gate(content)).rejects.toThrow(message);
});

describe("--report", () => {
  test("holds the verdict as text too, keeps users' text as text, and replaces only its own kind", async () => {
    const content = {
      suites: [EMPTY],
      waivers: [waiver("empty-road-alerts", { reason: "</script><b>" })],
    };
    await gate(content, "--report", path("gate.html"));
    await gate(content, ...WARNING, "--report", path("gate.html"));
    const page = readFileSync(path("gate.html"), "utf8");
    expect(page).toContain("<pre>always-warn passes the gate");
    expect(page.match(/<\/script>/g)).toHaveLength(2);
    await expect(gate(content, "--report", write("mine.html", "<p>"))).rejects.toThrow("--force");
  });
});
