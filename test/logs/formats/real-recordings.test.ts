import { expect, test } from "vitest";
import { mappingFor } from "../../../src/host/mappings.js";
import { openLog } from "../../../src/host/open-log.js";
import { dataPath, withData } from "../../data.js";
import { inputsOf, replayFiles } from "./files.js";

const recording = (name) => dataPath("recordings", name);
const replayPath = (path, mapping = {}) => replayFiles({ [path]: "" }, mapping, { open: openLog });
const dbcOn = (car, radar) => [
  `${car}=${recording("toyota_2017.dbc")}`,
  `${radar}=${recording("toyota_adas.dbc")}`,
];
const toyota = (options) =>
  mappingFor({ mapping: "examples/mappings/toyota-radar.json", ...options });

withData("real recordings", () => {
  test.each([
    ["rav4.log.gz", { dbc: dbcOn("can0", "can1") }],
    ["rav4.asc.gz", { dbc: dbcOn(1, 2) }],
    ["rav4.parquet", { column: ["time_s=timestamps"] }],
  ])("%s gives the arbiter what its CSV answer does", async (name, options) => {
    const log = await replayPath(recording(name), await toyota(options));
    const answer = await replayPath(recording("rav4.csv.gz"));
    expect(answer.reports.length).toBeGreaterThan(5000);
    expect(inputsOf(log)).toEqual(inputsOf(answer));
    expect(log.warnings).toEqual([]);
  });

  test("the bag, read as it proposes, gives the arbiter what its CSV answer does", async () => {
    const { proposal } = await replayPath(recording("slow-cut-in.mcap")).catch((error) => error);
    const log = await replayPath(recording("slow-cut-in.mcap"), proposal);
    expect(inputsOf(log)).toEqual(
      inputsOf(await replayPath(dataPath("road-cases/slow-cut-in.csv"))),
    );
    expect(log.warnings).toEqual([]);
  });

  test.each([
    ["ego_speed_mps=SPEED.SPEED", "--column ego_speed_mps=SPEED.SPEED:km/h"],
    [
      "ego_yaw_rate_radps=KINEMATICS.YAW_RATE",
      "--column ego_yaw_rate_radps=KINEMATICS.YAW_RATE:deg/s",
    ],
    [
      "ego_yaw_rate_radps=KINEMATICS.YAW_RATE:-deg/s",
      "--column ego_yaw_rate_radps=KINEMATICS.YAW_RATE:deg/s",
    ],
    ["lateral_m=TRACK_A_*.LAT_DIST", "--column 'lateral_m=TRACK_A_*.LAT_DIST:-m'"],
  ])("the roadside shows that %s is wrong", async (wrong, cure) => {
    const mapping = await toyota({ column: ["time_s=timestamps", wrong] });
    const { warnings } = await replayPath(recording("rav4.parquet"), mapping);
    expect(warnings).toEqual([expect.stringContaining(cure)]);
  });
});
