import { describe, expect, test } from "vitest";
import { layoutOf } from "../../src/lib/logs/mapping/layout.js";
import { csv, HEADER, replay } from "./replay.js";

describe("reading a record", () => {
  test("three columns are enough, and the rest take their defaults", () => {
    expect(replay(csv(HEADER, "7,20,-3")).frames).toMatchObject([
      {
        run: "",
        timeS: 7,
        ego: null,
        reports: [{ sensor: "radar", objectId: 0, rangeM: 20, rangeRateMps: -3, confidence: 1 }],
      },
    ]);
  });

  test("a record with a time and no report is an empty cycle", () => {
    const { frames, counts } = replay(csv(HEADER, "0,,", "0.05,20,-3", "0.1"));
    expect(frames.map((frame) => frame.reports.length)).toEqual([0, 1, 0]);
    expect(counts).toMatchObject({ rows: 3, reports: 1 });
  });

  test("a report 1.8 m to either side is in path, and one beyond is counted out", () => {
    const records = [1.8, -1.8, 1.81, -1.81].map((lateralM, i) => `0,${i + 10},-3,${lateralM}`);
    const given = [];
    const create = () => ({ step: (reports) => given.push(...reports) && "NoAction" });
    const { counts } = replay(csv(`${HEADER},lateral_m`, records), { create });
    expect(given.map((report) => report.rangeM)).toEqual([10, 11]);
    expect(counts.outOfPath).toBe(2);
  });

  test("malformed reports are left out, counted, and the first is named", () => {
    const records = ["0,9,-3,radar,1", "0,-1,-3,radar,1", "0,NaN,-3,radar,1", "0,9,-3,lidar,1"];
    const log = replay(csv(`${HEADER},sensor,confidence`, records, "0,9,-3,radar,90"));
    expect(log.reports).toHaveLength(1);
    expect(log.counts.malformed).toBe(4);
    expect(log.warnings[0]).toMatch(/left out: 4, the first on line 3/);
  });

  test("a blank optional cell takes its default and is counted", () => {
    const { reports, counts } = replay(csv(`${HEADER},sensor,confidence`, "0,9,-3,,"));
    expect(reports).toMatchObject([{ sensor: "radar", confidence: 1 }]);
    expect(counts.blankCells).toBe(2);
  });

  test("ids that are words get numbers of their own", () => {
    const records = ["car", "van", "car", "1"].map((id) => `0,9,-3,${id}`);
    const { reports } = replay(csv(`${HEADER},object_id`, records));
    expect(reports.map((report) => report.objectId)).toEqual([-1, -2, -1, 1]);
  });

  test("a blank run, or its name in another case or Unicode form, goes on with the run", () => {
    const names = ["Café", "", "CAFÉ", "Cafe\u0301", "next"];
    const log = replay(
      csv(
        `run,${HEADER}`,
        names.map((name, i) => `${name},${i / 20},9,-3`),
      ),
    );
    expect(log.frames.map((frame) => frame.run)).toEqual(["Café", "Café", "Café", "Café", "next"]);
  });

  test("columns that nothing reads are listed", () => {
    const { unusedColumns } = replay(csv(`${HEADER},ego_speed_kph,`, "0,9,-3,50,"));
    expect(unusedColumns).toEqual(["ego_speed_kph"]);
  });

  test("Unix time in seconds is read, and in milliseconds is refused with the remedy", () => {
    const { frames } = replay(csv(HEADER, "1760000000.05,9,-3", "1760000000.15,9,-3"));
    expect(frames.map((frame) => frame.reports.length)).toEqual([1, 0, 1]);
    expect(() => replay(csv(HEADER, "1760000000050,9,-3"))).toThrow(/line 2: .*time_s=time_s:ms/);
  });

  test.each([
    ["a missing column", csv("time_s,range_m", "0,9"), /line 1: no column range_rate_mps among/],
    ["text in a number", csv(HEADER, "0,9,-3", "1,far,-3"), /line 3: range_m is "far"/],
    ["no time", csv(HEADER, ",9,-3"), /line 2: the record has no time/],
    ["half a report", csv(HEADER, "0,9,"), /line 2: range_rate_mps is blank/],
    ["no records", csv(HEADER), /log.csv: no records under the header/],
    ["no usable report", csv(`${HEADER},confidence`, "0,9,-3,90"), /line 2: the confidence/],
  ])("a log with %s is refused with its cause", (_, text, message) => {
    expect(() => replay(text)).toThrow(message);
  });
});

describe("mapping columns", () => {
  test("units are converted to SI", () => {
    const columns = ["time_s=T:ms", "range_m=D:ft", "range_rate_mps=V:mph", "confidence=C:%"];
    const { frames, reports } = replay(csv("T,D,V,C,Own", "1500,100,-10,90,72"), {
      columns: [...columns, "ego_speed_mps=Own:km/h"],
    });
    expect(frames[0].timeS).toBe(1.5);
    expect(frames[0].ego.speedMps).toBeCloseTo(20, 9);
    expect(reports[0].rangeM).toBeCloseTo(30.48, 9);
    expect(reports[0].rangeRateMps).toBeCloseTo(-4.4704, 9);
    expect(reports[0].confidence).toBeCloseTo(0.9, 9);
  });

  test("a closing speed is the range rate with its sign turned", () => {
    const columns = ["closing_speed_mps=range_rate_mps"];
    expect(replay(csv(HEADER, "0,9,3"), { columns }).reports[0].rangeRateMps).toBe(-3);
  });

  test("a lead speed is taken against the own speed, which holds between records", () => {
    const { reports } = replay(csv("time_s,range_m,lead,own", "0,9,15,20", "0.05,9,14,"), {
      columns: ["lead_speed_mps=lead", "ego_speed_mps=own"],
    });
    expect(reports.map((report) => report.rangeRateMps)).toEqual([-5, -6]);
  });

  test("a last colon keeps a colon in the column's name", () => {
    expect(layoutOf({ columns: ["range_m=radar:x:"] }).objects[0].columns.range_m).toMatchObject({
      reference: "radar:x",
      toSi: 1,
    });
  });

  test("a mapped column that the file lacks is an error, even for an optional field", () => {
    const columns = ["lateral_m=Y"];
    expect(() => replay(csv(HEADER, "0,9,-3"), { columns })).toThrow(/no column Y/);
  });

  test.each([
    [["range"], /must be FIELD=COLUMN/],
    [["gap=D"], /with a field from/],
    [["range_m=D:mph"], /unknown unit "mph" for range_m; choose from m, cm/],
    [["range_m=A", "range_m=B"], /mapped twice/],
    [["lead_speed_mps=A", "closing_speed_mps=B"], /map only one/],
  ])("the mapping %j is refused", (mappings, message) => {
    expect(() => layoutOf({ columns: mappings })).toThrow(message);
  });
});
