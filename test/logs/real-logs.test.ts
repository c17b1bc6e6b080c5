import { expect, test } from "vitest";
import { findLogs, replayFile } from "../../src/host/log-files.js";
import { scoreEvents } from "../../scripts/measure/labelled-events.js";
import { guardianWith } from "../../src/lib/arbiters/built-in.js";
import { benchFor } from "../../src/lib/evaluate/bench.js";
import { layoutOf } from "../../src/lib/logs/columns.js";
import { summarise } from "../../src/lib/logs/summary.js";
import { dataPath, withData } from "../data.js";

const bench = benchFor(guardianWith());

async function replayData(path, columns = []) {
  const frames = [];
  const watch = (frame) => frames.push(frame);
  const result = await replayFile(dataPath(path), bench, { layout: layoutOf(columns), watch });
  return { ...result, frames };
}

withData("real logs", () => {
  test("an OpenACC file as it was recorded agrees with its converted twin", async () => {
    const recorded = await replayData("as-recorded/openacc-casale-part4.csv", [
      "time_s=Time",
      "range_m=IVS1",
      "lead_speed_mps=Speed1",
      "ego_speed_mps=Speed2",
    ]);
    const twin = await replayData("drives/road/Casale_part4_f2.csv");
    const decisions = ({ frames }) => frames.map((frame) => frame.decision);
    const numbers = ({ frames }) =>
      frames.flatMap(({ ego, reports }) => [
        ego.speedMps,
        ...reports.flatMap((report) => [report.rangeM, report.rangeRateMps]),
      ]);
    const [ours, theirs] = [recorded, twin].map(numbers);
    expect(recorded).toMatchObject({ counts: { rows: 1151, titleRows: 5 }, warnings: [] });
    expect(decisions(recorded)).toEqual(decisions(twin));
    expect(ours).toHaveLength(theirs.length);
    // The twin is rounded to hundredths.
    expect(Math.max(...ours.map((value, i) => Math.abs(value - theirs[i])))).toBeLessThan(0.0051);
  });

  test("the reference streams replay with no warning", async () => {
    const { logs } = await findLogs([dataPath("reference-streams")]);
    const results = await Promise.all(logs.map((file) => replayFile(file, bench)));
    expect(results.map(({ warnings }) => warnings)).toEqual(Array(7).fill([]));
  });

  test("100-Car: 95% of event windows have an alert, and at most 8% of the time before", async () => {
    const { events, caught, alertShareBefore } = await scoreEvents(
      dataPath("radar/100car.csv"),
      dataPath("radar/100car-events.csv"),
      bench,
    );
    expect(events).toBe(79);
    expect(caught / events).toBeGreaterThanOrEqual(0.95);
    expect(alertShareBefore).toBeLessThanOrEqual(0.08);
  });

  test("guardian is silent through the comma2k19 minute", async () => {
    const { totals, warnings } = await replayData("radar/comma2k19.csv");
    expect(totals.cycles).toBeGreaterThan(1150);
    expect([totals.alertCycles, warnings]).toEqual([0, []]);
  });

  test("852 km of drives give no Brake above 10 km/h and at most 2 Warns per 100 km", async () => {
    const { logs } = await findLogs([dataPath("drives")]);
    const results = [];
    for (const file of logs) results.push(await replayFile(file, bench, { sensorSeed: 1 }));
    const summary = summarise(results);
    expect(summary.km).toBeCloseTo(852, -1);
    expect(summary.brakeEpisodesAbove10Kph).toBe(0);
    expect(summary.warnsPer100Km).toBeLessThanOrEqual(2);
    expect(results.flatMap(({ warnings }) => warnings)).toEqual([]);
  });
});
