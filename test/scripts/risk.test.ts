import Papa from "papaparse";
import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { approachFrames, CAN_OPTIONS, candump, DBC } from "../logs/formats/files.js";
import { csv, times } from "../logs/replay.js";
import { CRASH_TABLE, guardian, guardianJson } from "./in-process.js";
import { scratch } from "./scratch.js";

const { path, write } = scratch();
/** 6 km behind a steady lead. */
const DRIVE = write(
  "drive.csv",
  csv(
    "time_s,range_m,range_rate_mps,ego_speed_mps",
    times(2000, (i) => `${i / 10},${60 + i / 1e3},0.01,30`),
  ),
);
const ONE_BRAKE = write(
  "once.js",
  `export default () => { let n = 0; return { step: () => (++n > 20 && n <= 40 ? { decision: "Brake", decelMps2: 4 } : "NoAction") }; };`,
);

describe("a target rate", () => {
  test("replay says whether the driving shows it, or what more it takes", async () => {
    expect(await guardian(`replay ${DRIVE} --target-brakes 60`)).toMatchObject({
      code: 0,
      stdout: expect.stringMatching(
        /upper bound 50\)[^]*independent[^]*This driving shows the target of 60/,
      ),
    });
    expect(await guardian(`replay ${DRIVE} --target-warns 1`)).toMatchObject({
      code: 1,
      stdout: expect.stringContaining("It would take 294 km more"),
    });
  });

  test.each([
    ["guardian", 60, "met", 0],
    ["guardian", 1, "inconclusive", 1],
    [ONE_BRAKE, 100, "met", 0],
    [ONE_BRAKE, 10, "missed", 1],
  ])("a gate holds it: %s at %s per 100 km is %s", async (arbiter, atMost, status, code) => {
    const targets = [{ row: "brake-rate", atMost, reason: "Ours." }];
    const plan = write("plan.json", { version: 1, suites: ["drive.csv"], targets });
    const { json, ...exit } = await guardianJson(
      `gate ${plan} --arbiter ${arbiter} --param sensors.radarRangeSdM=1`,
    );
    expect([exit.code, json.suites[0].rows.map((row) => [row.name, row.status])]).toEqual([
      code,
      [
        ["brake-rate", status],
        ["alert-time", "met"],
        ["unjudged-logs", "met"],
      ],
    ]);
  });
});

test("replay prints an arbiter's demand, and what it would have cost in the car that is set", async () => {
  const { stdout } = await guardian(`replay ${DRIVE} --arbiter ${ONE_BRAKE} --format csv`);
  expect(Papa.parse(stdout, { header: true }).data[25]).toMatchObject({
    decision: "Brake",
    decel_mps2: "4",
  });
  expect((await guardian(`replay ${DRIVE} --arbiter ${ONE_BRAKE}`)).stdout).toMatch(
    /14.4 km\/h +\| gap/,
  );
  expect(
    (await guardian(`replay ${DRIVE} --arbiter ${ONE_BRAKE} --param car.decelMps2=2`)).stdout,
  ).toContain("7.2 km/h");
});

test("a saved mapping finds its DBC from its own folder, in replay, sweep and gate", async () => {
  const log = write("can/drive.log", candump(approachFrames()));
  const options = CAN_OPTIONS.replace("car.dbc", write("can/car.dbc", DBC));
  await guardian(`replay ${log} ${options} --save-mapping ${path("saved.json")}`);
  const saved = JSON.parse(readFileSync(path("saved.json"), "utf8"));
  const mapping = write("maps/m.json", { ...saved, dbc: ["can0=../can/car.dbc"] });
  const plan = write("can.json", {
    version: 1,
    suites: [{ recordings: "can/", mapping: "maps/m.json", dbc: "can/car.dbc" }],
  });
  const replayed = await guardianJson(`replay ${path("can")} --mapping ${mapping}`);
  const swept = await guardianJson(
    `sweep --param stoppingDelayS=0.4,0.5 --trials 1 --crashes ${write("t.csv", CRASH_TABLE)} --drives ${path("can")} --mapping ${mapping}`,
  );
  expect(replayed.json.summary).toMatchObject({ brakeEpisodes: 1, km: expect.closeTo(0.1) });
  expect(swept.json.points[0].driving).toMatchObject({ brakeEpisodes: 1, km: expect.closeTo(0.1) });
  expect((await guardianJson(`gate ${plan}`)).json.suites[0].rows[0].worst.value).toBe(1);
});

describe("injury risk", () => {
  const crashes = (arbiter, ...more) =>
    guardianJson(
      `crashes ${write("crashes.csv", CRASH_TABLE)} --trials 2 --arbiter ${arbiter}`,
      ...more,
    );

  test("an arbiter that does nothing buys nothing", async () => {
    const [{ injuryRiskReduction, noSystemInjuryRisk }] = (await crashes("silent")).json.results;
    expect([injuryRiskReduction, noSystemInjuryRisk > 0]).toEqual([expect.closeTo(0, 9), true]);
  });

  test("the reduction of crashes can be worked out again from its export", async () => {
    const { json } = await crashes(
      "guardian",
      "--param",
      "car.decelMps2=3",
      "--export",
      path("runs.csv"),
    );
    const { data } = Papa.parse(readFileSync(path("runs.csv"), "utf8").trim(), {
      header: true,
      dynamicTyping: true,
    });
    const risk = (kph) => (kph > 0 ? 1 / (1 + Math.exp(6.068 - kph / 20 + 0.6234)) : 0);
    for (const {
      driver,
      injuryRiskReduction,
      injuryRiskReductionInterval: interval,
    } of json.results) {
      const runs = data.filter(
        ({ scenario }) => scenario.endsWith("robot") === (driver === "robot"),
      );
      const total = (column) => runs.reduce((sum, run) => sum + run.weight * risk(run[column]), 0);
      expect(injuryRiskReduction).toBeCloseTo(
        1 - total("impactKph") / total("noSystemImpactKph"),
        9,
      );
      expect([interval.lower < injuryRiskReduction, injuryRiskReduction < 1]).toEqual([true, true]);
    }
    expect(json.injuryAssumptions[0]).toMatch(/Kusano and Gabler/);
  });

  test("people are judged by their own curves, before and after", async () => {
    const risks = async (arbiter) =>
      (await guardianJson(`protocol un-r152-vru --trials 1 --arbiter ${arbiter}`)).json.injuryRisks;
    const [before, after] = [
      await risks(
        write("none.js", `export default () => ({ allLanes: true, step: () => "NoAction" });`),
      ),
      await risks("guardian"),
    ];
    expect(before.map(({ curve, reduction }) => [curve, reduction])).toEqual([
      ["pedestrian", 0],
      ["cyclist", 0],
    ]);
    expect(after).toMatchObject(before.map(({ noSystem }) => ({ noSystem, reduction: 1 })));
    expect((await guardian("metrics --suite people --trials 2")).stdout).toMatch(
      /\| pedestrian \|[^]*Rosén and Sander[^]*transcriptions/,
    );
  });
});
