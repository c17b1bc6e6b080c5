// Prints the real-data figures of docs/results.md, from the folder that GUARDIAN_DATA names.
import { join } from "node:path";
import { guardianWith } from "../../src/lib/arbiters/built-in.js";
import { benchFor } from "../../src/lib/evaluate/bench.js";
import { benefitRows } from "../../src/lib/report/benefit-table.js";
import { fixed } from "../../src/lib/report/format.js";
import { describeLabels } from "../../src/lib/report/log-summary.js";
import { scoreFile } from "../../src/host/log-files.js";
import { printDocument } from "../../src/host/terminal/print.js";
import { measureBenefit } from "../../src/host/site/measure-benefit.js";

const CRASH_TRIALS = 5;

const data = process.env.GUARDIAN_DATA;
if (!data) {
  console.error("error: set GUARDIAN_DATA to the data folder; docs/results.md gives its layout");
  process.exit(2);
}

const crashTable = join(data, "quadris/Combined_incidents.csv");
const { cases, points } = await measureBenefit(join(data, "drives"), crashTable, CRASH_TRIALS);
const labels = join(data, "radar/100car-events.csv");
const labelled = [];
for (const log of ["radar/100car.csv", "radar/100car-lateral.csv"]) {
  const score = await scoreFile(join(data, log), labels, benchFor(guardianWith()));
  labelled.push({ title: log }, { lines: describeLabels(score) });
}

printDocument(
  [
    { lines: [`${cases} crash cases, and ${fixed(points[0].driving.km, 0, "km")} of driving.`] },
    { table: benefitRows(points) },
    ...labelled,
  ],
  "markdown",
);
