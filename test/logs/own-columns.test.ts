import { describe, expect, test } from "vitest";
import { UnreadableFile } from "../../src/lib/input-error.js";
import { logsAmong } from "../../src/lib/logs/formats/folder.js";
import { fileOf } from "../../src/lib/logs/formats/log-file.js";
import { mappingFileOf, parseMappingFile } from "../../src/lib/logs/mapping/mapping-file.js";
import { csv, replay, times } from "./replay.js";

const seen = ({ reports }) =>
  reports.map(({ sensor, rangeM, rangeRateMps }) => [sensor, rangeM, rangeRateMps]);
const BOTH = [
  "radar.range_m=r_x",
  "radar.range_rate_mps=r_v",
  "camera.range_m=cam_x:cm",
  "camera.closing_speed_mps=cam_v",
];

describe("columns for each sensor", () => {
  test("each has its own columns, units and way to give the rate", () => {
    const log = replay(csv("time_s,r_x,r_v,cam_x,cam_v", "0,30,-2,3100,3", "0.05,29,-2,,"), {
      columns: BOTH,
    });
    expect(seen(log)).toEqual([
      ["radar", 30, -2],
      ["camera", 31, -3],
      ["radar", 29, -2],
    ]);
    expect(log.counts).toMatchObject({ malformed: 0, blankRanges: 0 });
  });

  test("under their standard names they need no mapping", () => {
    const header = "time_s,radar.range_m,radar.range_rate_mps,camera_range_m,camera_range_rate_mps";
    expect(seen(replay(csv(header, "0,30,-2,31,-3")))).toEqual([
      ["radar", 30, -2],
      ["camera", 31, -3],
    ]);
  });

  test("beside the plain columns, a sensor's are read only when mapped", () => {
    const text = csv(
      "time_s,range_m,range_rate_mps,camera_range_m,camera_range_rate_mps",
      "0,30,-2,31,-3",
    );
    expect(seen(replay(text))).toHaveLength(1);
    expect(seen(replay(text, { columns: ["camera.range_m=camera_range_m"] }))).toHaveLength(2);
  });

  test("a plain field serves both, and a condition goes with the sensor that it is named like", () => {
    const text = csv("time_s,r_x,r_v,cam_x,cam_v,q,cam_ok", "0,30,-2,3100,3,50,0");
    const log = replay(text, {
      mapping: { columns: [...BOTH, "confidence=q:%"], emptyIf: ["cam_ok=0"] },
    });
    expect(log.reports).toMatchObject([{ sensor: "radar", confidence: 0.5 }]);
  });

  test("a condition that could be either's gets a warning, until it names its sensor", () => {
    const text = csv("time_s,r_x,r_v,cam_x,cam_v,ok", "0,30,-2,3100,3,0");
    const [unnamed, named] = ["ok=0", "ok=0@camera"].map((one) =>
      replay(text, { mapping: { columns: BOTH, emptyIf: [one] } }),
    );
    expect(unnamed.warnings[0]).toMatch(/applied to both sensors.*ok=0@camera/);
    expect(seen(named)).toEqual([["radar", 30, -2]]);
  });

  test("a condition for a sensor that has no columns of its own fails that file alone", () => {
    const text = csv("time_s,range_m,range_rate_mps,ok", "0,30,-2,0");
    const read = () => replay(text, { mapping: { emptyIf: ["ok=0@camera"] } });
    expect(read).toThrow(UnreadableFile);
    expect(read).toThrow(/line 1: "ok=0@camera" needs the camera's own columns/);
  });

  test("only a sensor with no rate has one derived", () => {
    const text = csv(
      "time_s,r_x,r_v,cam_x",
      times(6, (i) => `${i / 20},30,-2,${3000 - 20 * i}`),
    );
    const log = replay(text, { mapping: { columns: BOTH.slice(0, 3), deriveRate: true } });
    expect(seen(log).slice(-2)).toEqual([
      ["radar", 30, -2],
      ["camera", 29, expect.closeTo(-4)],
    ]);
  });

  test("they read back from a mapping file, as DBC files do", () => {
    const mapping = { dbc: ["can1=a.dbc"], columns: BOTH };
    expect(parseMappingFile("m.json", mappingFileOf(mapping))).toEqual(mapping);
  });

  test("the car's signals belong to no sensor", () => {
    expect(() => replay("", { columns: ["radar.ego_speed_mps=v"] })).toThrow(
      /not one sensor's own/,
    );
  });
});

describe("signals at their own rates, in CSV", () => {
  const text = csv(
    "time_s,range_m,range_rate_mps,ok,ego_speed_mps",
    "0,,,,20",
    times(60, (i) => `${(i + 1) / 20},30,0,1,`),
  );

  test("a record with none of an object's columns is no empty slot, and the speed holds without limit", () => {
    const { counts, frames } = replay(text, { mapping: { emptyIf: ["ok!=1"] } });
    expect([counts.emptySlots, frames.at(-1).ego.speedMps]).toEqual([0, 20]);
  });

  test("as the truth, a record of the speed alone does not say that the lead has gone", () => {
    const records = times(20, (i) => [`${i / 10},30,0,`, `${i / 10 + 0.02},,,20`]).flat();
    const { frames } = replay(csv("time_s,range_m,range_rate_mps,ego_speed_mps", records), {
      sensorSeed: 1,
    });
    expect(frames.map(({ truth }) => truth?.rangeM)).toEqual(Array(39).fill(30));
  });
});

test.each([
  [["a.csv", "notes.log", "a.mcap", "a.parquet", "b.parquet"], {}, ["a.csv", "b.parquet"]],
  [["a.csv", "b.log.gz", "c.ASC", "car.dbc"], { dbc: ["car.dbc"] }, ["b.log.gz", "c.ASC"]],
  [["events.csv", "a.mcap"], { columns: ["range_m=/radar.x"] }, ["events.csv", "a.mcap"]],
  [["a.mcap", "metadata.yaml", "notes.log"], {}, ["a.mcap"]],
  [["a.blf", ".b.csv"], {}, ["a.blf"]],
])("of a folder's %j, with %j, the logs are %j", async (files, mapping, logs) => {
  const openEmpty = (name) => fileOf(name, new Uint8Array());
  expect(await logsAmong(files, mapping, openEmpty)).toEqual(logs);
});
