import { expect, test } from "vitest";
import { findLogs, readLabels } from "../../src/host/log-files.js";
import { mappingFor } from "../../src/host/mappings.js";
import { openLog } from "../../src/host/open-log.js";
import { guardianWith } from "../../src/lib/arbiters/built-in.js";
import { benchFor } from "../../src/lib/evaluate/bench.js";
import { scoreLabels } from "../../src/lib/logs/labels/label-score.js";
import { replayLog } from "../../src/lib/logs/log-set.js";
import { summarise } from "../../src/lib/logs/summary.js";
import { dataPath, withData } from "../data.js";

const replayFile = (file, bench, options) => replayLog([file], openLog, bench, options);

async function scoreFile(file, labelFile, bench) {
  const labels = await readLabels(labelFile);
  return scoreLabels(labels, [await replayFile(file, bench, { labels })]);
}

const bench = benchFor(guardianWith());
const allLanes = benchFor({
  name: "all",
  create: () => ({ allLanes: true, step: () => "NoAction" }),
});

async function replayData(path, mappingFile, using = bench) {
  const frames = [];
  const watch = (frame) => frames.push(frame);
  const mapping = await mappingFor({ mapping: mappingFile });
  const { logs } = await findLogs([dataPath(path)], mapping);
  const result = await replayLog(logs[0], openLog, using, { mapping, watch });
  return { ...result, frames };
}

withData("real logs", () => {
  test("an OpenACC file as it was recorded agrees with its converted twin", async () => {
    const recorded = await replayData(
      "as-recorded/openacc-casale-part4.csv",
      "examples/mappings/openacc.json",
    );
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

  test("the ESR logger's files, joined, agree with the start of their converted twin", async () => {
    const recorded = await replayData("as-recorded/esr", "examples/mappings/esr.json", allLanes);
    const twin = await replayData("radar/town.csv", undefined, allLanes);
    // The twin keeps only what is within 100 m ahead and 10 m aside.
    const places = ({ frames }) =>
      frames
        .slice(0, 29)
        .flatMap(({ reports }) => reports.filter((r) => r.rangeM < 99 && Math.abs(r.lateralM) < 9))
        .map((r) => [r.objectId, r.rangeM, r.lateralM]);
    expect(recorded).toMatchObject({ counts: { runs: 1, pauses: 0 }, warnings: [] });
    expect(places(twin).length).toBeGreaterThan(20);
    expect(places(recorded)).toEqual(
      places(twin).map((place) => place.map((value) => expect.closeTo(value, 1))),
    );
  });

  test.each(["town", "100car", "100car-lateral"])(
    "%s has clutter, but no warning",
    async (name) => {
      expect((await replayFile(dataPath(`radar/${name}.csv`), bench)).warnings).toEqual([]);
    },
  );

  test("the reference streams replay with no warning", async () => {
    const { logs } = await findLogs([dataPath("reference-streams")]);
    const results = await Promise.all(logs.map(([file]) => replayFile(file, bench)));
    expect(results.map(({ warnings }) => warnings)).toEqual(Array(7).fill([]));
  });

  test("100-Car: 95% of event windows have an alert, and at most 8% of the time before", async () => {
    const { events, caught, alertShareBefore } = await scoreFile(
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

  test("guardian does not Brake in town", async () => {
    const { totals } = await replayFile(dataPath("radar/town.csv"), bench);
    expect(totals.cycles).toBeGreaterThan(5900);
    expect(totals.brakeEpisodes).toBe(0);
  });

  test("100-Car with every lane: 76 windows have an alert, and 8 Brakes at most come before", async () => {
    const score = await scoreFile(
      dataPath("radar/100car-lateral.csv"),
      dataPath("radar/100car-events.csv"),
      bench,
    );
    expect(score.caught).toBeGreaterThanOrEqual(76);
    expect(score.brakesEndedBefore).toBeLessThanOrEqual(8);
  });

  test.each([1, 2, 3])(
    "852 km of drives, seed %s, give at most 2 Brakes, and 3 Warns per 100 km",
    async (sensorSeed) => {
      const { logs } = await findLogs([dataPath("drives")]);
      const results = [];
      for (const [file] of logs) results.push(await replayFile(file, bench, { sensorSeed }));
      const summary = summarise(results);
      expect(summary.km).toBeCloseTo(852, -1);
      expect(summary.brakeEpisodes).toBeLessThanOrEqual(2);
      expect(summary.warnsPer100Km).toBeLessThanOrEqual(3);
      expect(results.flatMap(({ warnings }) => warnings)).toEqual([]);
    },
  );
});
