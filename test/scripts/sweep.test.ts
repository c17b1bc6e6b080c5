import { readFileSync } from "node:fs";
import { tableFromIPC } from "apache-arrow";
import { expect, test } from "vitest";
import { sweepGrid } from "../../src/lib/tuning/sweep-grid.js";
import { CRASH_TABLE, guardian, guardianJson } from "./in-process.js";
import { scratch } from "./scratch.js";

const { path, write } = scratch();
const drive = Array.from({ length: 11 }, (_, s) => `${s},${70 - 5 * s},-5,20`);
write("drives/a.csv", ["time_s,range_m,range_rate_mps,ego_speed_mps", ...drive].join("\n"));
const OWN_DATA = ["--crashes", write("crashes.csv", CRASH_TABLE), "--drives", path("drives")];
const SMALL = "sweep --trials 5 --scenario benign-following,closed-stopped-80";

test("a grid has both ends of a range, with no rounding dust, and every combination", () => {
  expect(sweepGrid(["a=0.1:0.3:0.1", "b=7", "c=x,y"])).toEqual({
    swept: ["a", "c"],
    points: ["0.1", "0.2", "0.3"].flatMap((a) => ["x", "y"].map((c) => ({ a, b: "7", c }))),
  });
});

test("a sweep gives each point's missed rows, benefit and nuisance, and marks the frontier", async () => {
  const { json, code } = await guardianJson(
    `${SMALL} --param warnTtcS=2.5,9 --param decelMps2=3:9:6`,
    ...OWN_DATA,
  );
  expect(json.points).toMatchObject([
    {
      values: { warnTtcS: 2.5, decelMps2: 3 },
      frontier: false,
      missedRows: expect.arrayContaining(["closed-no-contact"]),
    },
    {
      values: { warnTtcS: 2.5, decelMps2: 9 },
      frontier: true,
      passed: true,
      benefit: 1,
      nuisancePer100Km: 0,
    },
    { frontier: false },
    {
      frontier: false,
      nuisancePer100Km: expect.closeTo(500, -1),
      missedRows: expect.arrayContaining(["benign-alerts"]),
    },
  ]);
  expect([code, json.caveat]).toEqual([0, null]);

  const { command, missedRows } = json.points[3];
  const { rows } = (await guardianJson(command.replace("guardian ", ""))).json;
  expect(rows.filter(({ status }) => status === "missed").map(({ id }) => id)).toEqual(missedRows);
});

test("an export has a record for each run at each point, with a column for what is swept", async () => {
  for (const name of ["runs.csv", "runs.arrow"]) {
    await guardian(
      `${SMALL} --param sensors.radarRangeSdM=0.5,1 --export`,
      path(name),
      ...OWN_DATA,
    );
  }
  const lastCells = readFileSync(path("runs.csv"), "utf8")
    .trim()
    .split("\n")
    .map((line) => line.split(",").at(-1));
  const values = [...Array(10).fill(0.5), ...Array(10).fill(1)];
  expect(lastCells).toEqual(["sensors.radarRangeSdM", ...values.map(String)]);
  expect([
    ...tableFromIPC(readFileSync(path("runs.arrow"))).getChild("sensors.radarRangeSdM"),
  ]).toEqual(values);
});

test.each([
  ["", /nothing to sweep/],
  [" --param warnTtcS=3:2:1", /must be FROM:TO:STEP/],
  [" --param warnTtcS=2:3", /must be FROM:TO:STEP/],
  [" --param warnTtcS=2:3:1e-12", /up to 1000 points/],
  [" --param warnTtc=2:3:1", /unknown setting "warnTtc"/],
  [" --param warnTtcS=1:3:1", /must not be above warnTtcS \(1\)/],
  [" --param a=1,2 --param a=3", /a is given twice/],
  [" --arbiter silent --param a=1,2", /takes no settings/],
])("`sweep%s` is refused with its cause", async (flags, message) => {
  await expect(guardian(`sweep${flags}`)).rejects.toThrow(message);
});

test("a false Brake for a neighbour is nuisance", async () => {
  const wide = write(
    "wide.js",
    `export const parameters = { asideM: { default: 1, min: 0, max: 9 } };
    export default ({ asideM }) => ({ allLanes: true, step: (reports) =>
      reports.some((r) => r.confidence > 0.5 && Math.abs(r.lateralM) < asideM && r.rangeM < -r.rangeRateMps) ? "Brake" : "NoAction" });`,
  );
  const { json } = await guardianJson(`${SMALL} --param asideM=0.5,5 --arbiter`, wide, ...OWN_DATA);
  expect(json.points.map(({ nuisancePer100Km }) => nuisancePer100Km)).toEqual([0, 100]);
});
