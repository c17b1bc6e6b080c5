import { RATE_WINDOW_S } from "../logs/reading/derived-rates.js";
import type { LabelScore, Quartiles } from "../logs/labels/label-score.js";
import type { LogResult } from "../logs/log-replay.js";
import type { DrivingSummary } from "../logs/summary.js";
import { count, fixed, formatBound, percent, plural } from "./format.js";

export function describeDriving(summary: DrivingSummary): string[] {
  const { hours, km, alertS, alertShare, warnS, brakeS, brakeOnsets, speedlessS, notApplicableS } =
    summary;
  const notApplicable = `Not applicable to ${fixed(notApplicableS, 1, "s")} with no ego speed, which this arbiter needs.`;
  if (hours === 0) return [notApplicable];
  const rate = (value: number | null, upper: number | null): string =>
    value === null || upper === null
      ? ""
      : ` (${value > 0 && value < 0.1 ? value.toPrecision(2) : fixed(value, 2)} per 100 km, upper bound ${formatBound(upper)})`;
  const duration = hours < 0.1 ? fixed(hours * 3600, 1, "s") : fixed(hours, 2, "h");
  const moving = km === null ? "" : `, ${count(summary.brakeEpisodesAbove10Kph)} above 10 km/h`;
  return [
    `${duration} of driving, ${km === null ? "with no ego speed and so no distance" : fixed(km, 1, "km")}.`,
    `${plural(summary.warnEpisodes, "Warn episode")}${rate(summary.warnsPer100Km, summary.warnsPer100KmUpper)}.`,
    `${plural(summary.brakeEpisodes, "Brake episode")}${rate(summary.brakesPer100Km, summary.brakesPer100KmUpper)}${moving}.`,
    `${fixed(alertS, 1, "s")} in alert, ${percent(alertShare)} of the time.`,
    ...(alertS > 0
      ? [
          `Of that, ${fixed(warnS, 1, "s")} in Warn and ${fixed(brakeS, 1, "s")} in Brake, with ${plural(brakeOnsets, "Brake onset")}.`,
        ]
      : []),
    summary.trackedS > 0
      ? `A usable track was in path for ${percent(summary.trackedShare)} of the time.`
      : "A usable track was in path for 0% of the time, so this says nothing about threats.",
    ...(km !== null && speedlessS > 0
      ? [
          `${fixed(speedlessS, 1, "s")} had no ego speed; that time and its episodes are in no rate per 100 km.`,
        ]
      : []),
    ...(notApplicableS > 0 ? [notApplicable] : []),
  ];
}

const COUNTED = {
  outOfPath: "reports out of path",
  malformed: "malformed reports",
  blankCells: "blank cells given their default",
  blankRanges: "blank ranges taken as no report",
  emptySlots: "empty slots",
  filteredRows: "records filtered out",
  ratelessRanges: "ranges too new to give a rate",
  lateRows: "late records put in order",
  pauses: "pauses that restarted the arbiter",
  otherFrames: "frames with no mapped signal",
  errorFrames: "error frames",
  remoteFrames: "remote frames",
  damaged: "damaged records",
  titleRows: "title lines",
  emptyRows: "empty lines",
} as const;

const DERIVED = `The range rate is derived from the last ${RATE_WINDOW_S} s of range, not measured, so it lags and alerts may come late.`;

/** What was read, and everything that was moved or left out. */
export function describeReading(logs: readonly LogResult[]): string[] {
  const sum = (name: keyof LogResult["counts"]): number =>
    logs.reduce((total, log) => total + log.counts[name], 0);
  const names = (Object.keys(COUNTED) as (keyof typeof COUNTED)[]).filter(sum);
  const unused = [...new Set(logs.flatMap((log) => log.unusedColumns))];
  const files = logs.flatMap((log) => log.parts).length;
  const joined = files > logs.length ? `, joined into ${plural(logs.length, "log")}` : "";
  return [
    `Read ${plural(sum("rows"), "record")} in ${plural(sum("runs"), "run")} from ${plural(files, "file")}${joined}.`,
    ...(logs.some((log) => log.rateDerived) ? [DERIVED] : []),
    ...(names.length > 0
      ? [`Counted ${names.map((name) => `${COUNTED[name]}: ${count(sum(name))}`).join("; ")}.`]
      : []),
    ...(unused.length > 0 ? [`Columns not read: ${firstFew(unused, NAMED_COLUMNS)}.`] : []),
  ];
}

const NAMED_FILES = 3;
const NAMED_COLUMNS = 12;

/** Each warning once, with the files that it is about. */
export function describeWarnings(logs: readonly LogResult[]): string[] {
  const files = new Map<string, string[]>();
  for (const { file, warnings } of logs) {
    for (const warning of warnings) if (!files.get(warning)?.push(file)) files.set(warning, [file]);
  }
  return [...files].map(([warning, names]) => `${firstFew(names)}: ${warning}`);
}

export function firstFew(items: readonly (string | number)[], named = NAMED_FILES): string {
  const more = items.length - named;
  return items.slice(0, named).join(", ") + (more > 0 ? ` and ${count(more)} more` : "");
}

export const describeQuartiles = ({ lower, median, upper }: Quartiles): string =>
  `${fixed(median, 1, "s")} (quartiles ${fixed(lower, 1)} and ${fixed(upper, 1, "s")})`;

export function describeLabels(score: LabelScore): string[] {
  const { events, caught, braked, unreachedLines: unreached } = score;
  const timing = `The median first alert comes ${describeQuartiles(score.afterStartS)} into its window, with ${describeQuartiles(score.warningS)} of warning before its end.`;
  const before = `Before a run's first window: ${plural(score.brakesBegunBefore, "Brake episode")} begun, ${count(score.brakesEndedBefore)} of them also ended, and ${percent(score.alertShareBefore)} of the time in alert.`;
  const unscored = `No log reaches the window on ${unreached.length === 1 ? "line" : "lines"} ${firstFew(unreached)} of the labels, which counts as not caught. Check the runs, files and times.`;
  return [
    `Caught ${count(caught)} of ${plural(events, "labelled event")}, ${count(braked)} with Brake.`,
    ...(unreached.length > 0 ? [unscored] : []),
    ...(caught > 0 ? [timing] : []),
    `False alerts, which touch no window: ${plural(score.falseWarns, "Warn episode")} and ${plural(score.falseBrakes, "Brake episode")}. Begun early and run on into one: ${plural(score.earlyEpisodes, "episode")}.`,
    `Outside the windows, ${percent(score.alertShareOutside)} of the time is in alert.`,
    ...(score.alertShareBefore === null ? [] : [before]),
  ];
}
