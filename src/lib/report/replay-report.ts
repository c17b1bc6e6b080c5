import { isLogName } from "../logs/formats/file-names.js";
import type { LabelScore } from "../logs/labels/label-score.js";
import type { LogResult } from "../logs/log-replay.js";
import type { LogSetResult } from "../logs/log-set.js";
import type { RateTarget } from "../logs/rate-target.js";
import { summarise } from "../logs/summary.js";
import type { Preset } from "../sim/sensors/settings.js";
import type { Block } from "./document.js";
import { count, fixed, percent, plural } from "./format.js";
import {
  describeDriving,
  describeLabels,
  describeReading,
  describeWarnings,
  firstFew,
} from "./log-summary.js";
import { COST_HEADER, costCells, describeRateTarget, describeRisk } from "./risk-report.js";

const MAX_NAMED_FILES = 10;

export interface ReplayOutcome extends LogSetResult {
  arbiter: string;
  /** Null for recorded reports. */
  simulated: { sensors: Preset; seed: number } | null;
  caveat: string | null;
  otherFiles: string[];
  labels: LabelScore | null;
  targets: RateTarget[];
}

export const describeSource = (simulated: ReplayOutcome["simulated"]): string =>
  simulated ? `simulated ${simulated.sensors} sensors, seed ${simulated.seed}` : "recorded reports";

export function replayJson({
  results,
  failures,
  otherFiles,
  labels,
  targets,
}: ReplayOutcome): object {
  const files = results.map(({ file, totals, brakeCosts, ...rest }) => ({
    file,
    summary: summarise([{ totals, brakeCosts }]),
    ...rest,
    labelled: undefined,
    exposure: undefined,
  }));
  return { summary: summarise(results), targets, failures, labels, files, otherFiles };
}

/** What was read and what was not. */
export function describeFiles({
  results,
  failures,
  otherFiles,
}: LogSetResult & { otherFiles: string[] }): string[] {
  const failed = `${plural(failures.length, "log")} could not be read, and no figure here includes ${failures.length === 1 ? "it" : "them"}.`;
  return [
    ...describeReading(results),
    ...(otherFiles.length > 0 ? [describeOtherFiles(otherFiles)] : []),
    ...(failures.length > 0 ? [failed] : []),
  ];
}

export function replayReport(outcome: ReplayOutcome): Block[] {
  const { arbiter, simulated, caveat, results, labels } = outcome;
  const summary = summarise(results);
  const hasCosts = summary.brakeCosts !== null;
  const episodes = results.flatMap((log) => episodeCells(log, hasCosts));
  const unlisted = summary.warnEpisodes + summary.brakeEpisodes - episodes.length;
  return [
    { title: `${arbiter}: ${describeSource(simulated)}` },
    {
      table: [
        [
          "File",
          "Run",
          "From s",
          "To s",
          "Episode",
          "Own km/h",
          ...(hasCosts ? COST_HEADER : []),
          "Reason",
        ],
        ...episodes,
      ],
    },
    { lines: unlisted > 0 ? [`${plural(unlisted, "more episode")} counted but not listed.`] : [] },
    { table: results.length > 1 ? logTable(results) : [] },
    { lines: describeFiles(outcome) },
    { lines: [...describeDriving(summary), ...(caveat ? [caveat] : [])] },
    { lines: labels ? describeLabels(labels) : [] },
    { lines: describeRisk(results) },
    { lines: outcome.targets.map(describeRateTarget) },
  ];
}

/** The warnings and failures, for a report that must be whole when it is read alone. */
export const replayTroubles = ({ results, failures }: LogSetResult): Block => ({
  list: [
    ...describeWarnings(results).map((warning) => `Warning: ${warning}`),
    ...failures.map(({ message }) => `Not read: ${message}`),
  ],
});

export function logTable(results: readonly LogResult[]): string[][] {
  return [
    [
      "File",
      "Time",
      "Usable track",
      "Warn",
      "Brake",
      "In Warn",
      "In Brake",
      "Brake onsets",
      "Warnings",
    ],
    ...results.map((log) => {
      const { hours, trackedShare, warnEpisodes, brakeEpisodes, warnS, brakeS, brakeOnsets } =
        summarise([log]);
      return [
        ...[log.file, fixed(hours * 3600, 1, "s"), percent(trackedShare)],
        ...[count(warnEpisodes), count(brakeEpisodes), fixed(warnS, 1, "s"), fixed(brakeS, 1, "s")],
        ...[count(brakeOnsets), count(log.warnings.length)],
      ];
    }),
  ];
}

function episodeCells({ file, episodes }: LogResult, withCosts: boolean): string[][] {
  return episodes.map((episode) => [
    file,
    episode.run,
    fixed(episode.startS, 2),
    fixed(episode.endS, 2),
    episode.decision,
    fixed(episode.egoSpeedKph, 1),
    ...(withCosts ? costCells(episode) : []),
    episode.reason ?? "",
  ]);
}

export function describeOtherFiles(files: readonly string[]): string {
  const likely = files.filter(isLogName);
  const named =
    likely.length > 0 ? ` These may be recordings: ${firstFew(likely, MAX_NAMED_FILES)}` : "";
  return `Passed over ${plural(files.length, "file")}, hidden or of another kind than the logs.${named}`;
}
