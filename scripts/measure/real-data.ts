// Prints the real-data figures of docs/results.md, from the folder that GUARDIAN_DATA names.
import { join } from "node:path";
import { guardianWith } from "../../src/lib/arbiters/built-in.js";
import { benchFor } from "../../src/lib/evaluate/bench.js";
import { benefitRows } from "../../src/lib/report/benefit-table.js";
import { fixed, percent } from "../../src/lib/report/format.js";
import type { Histogram } from "../../src/lib/statistics/histogram.js";
import { printDocument } from "../../src/host/terminal/print.js";
import { measureBenefit } from "../../src/host/site/measure-benefit.js";
import { scoreEvents } from "./labelled-events.js";

const CRASH_TRIALS = 5;

const data = process.env.GUARDIAN_DATA;
if (!data) {
  console.error("error: set GUARDIAN_DATA to the data folder; docs/results.md gives its layout");
  process.exit(2);
}

const crashTable = join(data, "quadris/Combined_incidents.csv");
const { cases, points } = await measureBenefit(join(data, "drives"), crashTable, CRASH_TRIALS);
const { events, caught, alertShareBefore, afterStartS, beforeEndS } = await scoreEvents(
  join(data, "radar/100car.csv"),
  join(data, "radar/100car-events.csv"),
  benchFor(guardianWith()),
);

const spread = (times: Histogram): string =>
  `${fixed(times.median(), 1, "s")} (quartiles ${fixed(times.percentile(25), 1)} and ${fixed(times.percentile(75), 1, "s")})`;

printDocument(
  [
    { lines: [`${cases} crash cases, and ${fixed(points[0].driving.km, 0, "km")} of driving.`] },
    { table: benefitRows(points) },
    {
      lines: [
        `100-Car: an alert in ${caught} of ${events} windows, and in ${percent(alertShareBefore)} of the time before them.`,
        `The median first alert comes ${spread(afterStartS)} into its window, ${spread(beforeEndS)} before its end.`,
      ],
    },
  ],
  "markdown",
);
