import { readFileSync } from "node:fs";
import { expect, it } from "vitest";
import { builtIn } from "../../../src/lib/arbiters/built-in.js";
import { benchFor } from "../../../src/lib/evaluate/bench.js";
import { trace } from "../../../src/lib/evaluate/trace.js";
import { replayText } from "../../logs/replay.js";
import { scenarioNamed } from "../../../src/lib/protocols/catalogue.js";
import { dataPath, withData } from "../../data.js";
import { times } from "../../guardian/drive.js";
import { mean, sd } from "../moments.js";

const read = (name) => readFileSync(dataPath("reference-streams", `${name}.csv`), "utf8");

function reportsIn(name) {
  const rows = read(name)
    .trim()
    .split("\n")
    .slice(1)
    .map((line) => line.split(","));
  return rows
    .filter(([, , sensor]) => sensor)
    .map(([, timeS, sensor, , rangeM, rateMps, confidence]) => ({
      cycle: Math.round(timeS * 20),
      sensor,
      rangeM: +rangeM,
      rangeRateMps: +rateMps,
      confidence: +confidence,
    }));
}

function simulated(name, runs) {
  const frames = times(
    runs,
    (seed) => trace(scenarioNamed(name), seed, benchFor(builtIn("silent"))).frames,
  );
  return frames.flat().flatMap(({ cycle, reports }) => reports.map((r) => ({ cycle, ...r })));
}

/** Each figure of a channel in constant-lead runs, and its standard error. */
function figuresOf(allReports, sensor, runs) {
  const reports = allReports.filter((report) => report.sensor === sensor);
  const lead = reports.filter(({ confidence }) => confidence > 0.5);
  const ghosts = reports.filter(({ confidence }) => confidence <= 0.5);
  const rangeErrors = lead.map(({ cycle, rangeM }) => rangeM - (79.9 - cycle / 10));
  const rateErrors = lead.map(({ rangeRateMps }) => rangeRateMps + 2);
  // Dropouts and ghosts come in clumps of about two cycles, which about doubles the variance.
  const rate = (count) => [count / (200 * runs), Math.sqrt(2.3 * count) / (200 * runs)];
  const centre = (values, clump = 1) => [
    mean(values),
    sd(values) * Math.sqrt(clump / values.length),
  ];
  const spread = (values) => [sd(values), sd(values) / Math.sqrt(2 * values.length)];
  return {
    rangeBias: centre(rangeErrors),
    rateBias: centre(rateErrors),
    rangeSd: spread(rangeErrors),
    rateSd: spread(rateErrors),
    hidden: rate(200 * runs - lead.length),
    ghosts: rate(ghosts.length),
    ghostRange: centre(
      ghosts.map(({ rangeM }) => rangeM),
      2,
    ),
    ghostRate: centre(
      ghosts.map(({ rangeRateMps }) => rangeRateMps),
      2,
    ),
    ghostConfidence: centre(
      ghosts.map(({ confidence }) => confidence),
      2,
    ),
  };
}

function replayed(name) {
  const runs = {};
  const watch = ({ decision }, run) => (runs[run] ??= []).push(decision);
  replayText(name, read(name), benchFor(builtIn("guardian")), { watch });
  expect(Object.values(runs).map(({ length }) => length)).toEqual(Array(25).fill(200));
  return Object.values(runs);
}

withData("the original simulator's streams", () => {
  it.each(["constant-lead", "hard-braking", "cut-in"])(
    "have the ground truth of our %s",
    (name) => {
      const ours = scenarioNamed(name).encounter.timeline.flatMap((lead, cycle) =>
        lead === null
          ? []
          : {
              cycle,
              sensor: "radar",
              rangeM: expect.closeTo(lead.rangeM, 3),
              rangeRateMps: expect.closeTo(-lead.closingMps, 3),
              confidence: expect.closeTo(lead.confidence, 2),
            },
      );
      expect(reportsIn(`${name}.noiseless`).filter(({ sensor }) => sensor === "radar")).toEqual(
        ours,
      );
    },
  );

  it.each(["radar", "camera"])("have the noise, dropouts and ghosts of our %s", (sensor) => {
    const theirs = figuresOf(reportsIn("constant-lead"), sensor, 25);
    const ours = figuresOf(simulated("constant-lead", 150), sensor, 150);
    for (const [name, [value, error]] of Object.entries(theirs)) {
      const [ourValue, ourError] = ours[name];
      expect(Math.abs(value - ourValue), name).toBeLessThan(3.5 * Math.hypot(error, ourError));
    }
  });

  it.each(["hard-braking", "cut-in"])("end every %s run in Brake", (name) => {
    expect(replayed(name).map((decisions) => decisions.at(-1))).toEqual(Array(25).fill("Brake"));
  });

  it.each(["constant-lead", "empty-road"])("raise no alert in any %s run", (name) => {
    expect(new Set(replayed(name).flat())).toEqual(new Set(["NoAction"]));
  });
});
