import type { LogResult } from "../logs/log-replay.js";
import type { DrivingSummary } from "../logs/summary.js";
import { count, fixed, percent, plural } from "./format.js";

export function describeDriving(summary: DrivingSummary): string[] {
  const { hours, km, alertS, alertShare, speedlessS, notApplicableS } = summary;
  const notApplicable = `Not applicable to ${fixed(notApplicableS, 1, "s")} with no ego speed, which this arbiter needs.`;
  if (hours === 0) return [notApplicable];
  const rate = (value: number | null): string =>
    value === null ? "" : ` (${fixed(value, 2)} per 100 km)`;
  const duration = hours < 0.1 ? fixed(hours * 3600, 1, "s") : fixed(hours, 2, "h");
  const moving = km === null ? "" : `, ${count(summary.brakeEpisodesAbove10Kph)} above 10 km/h`;
  return [
    `${duration} of driving, ${km === null ? "with no ego speed and so no distance" : fixed(km, 1, "km")}.`,
    `${plural(summary.warnEpisodes, "Warn episode")}${rate(summary.warnsPer100Km)}.`,
    `${plural(summary.brakeEpisodes, "Brake episode")}${rate(summary.brakesPer100Km)}${moving}.`,
    `${fixed(alertS, 1, "s")} in alert, ${percent(alertShare)} of the time.`,
    ...(km !== null && speedlessS > 0
      ? [`${fixed(speedlessS, 1, "s")} had no ego speed and added no distance.`]
      : []),
    ...(notApplicableS > 0 ? [notApplicable] : []),
  ];
}

const COUNTED = {
  outOfPath: "reports out of path",
  malformed: "malformed reports",
  blankCells: "blank cells given their default",
  lateRows: "late rows put in order",
  pauses: "pauses that restarted the arbiter",
  titleRows: "title rows",
  emptyRows: "empty rows",
} as const;

/** What was read, and everything that was moved or left out. */
export function describeReading(logs: readonly LogResult[]): string[] {
  const sum = (name: keyof LogResult["counts"]): number =>
    logs.reduce((total, log) => total + log.counts[name], 0);
  const names = (Object.keys(COUNTED) as (keyof typeof COUNTED)[]).filter(sum);
  const unused = [...new Set(logs.flatMap((log) => log.unusedColumns))];
  return [
    `Read ${plural(sum("rows"), "row")} in ${plural(sum("runs"), "run")} from ${plural(logs.length, "file")}.`,
    ...(names.length > 0
      ? [`Counted ${names.map((name) => `${COUNTED[name]}: ${count(sum(name))}`).join("; ")}.`]
      : []),
    ...(unused.length > 0 ? [`Columns not read: ${unused.join(", ")}.`] : []),
  ];
}
