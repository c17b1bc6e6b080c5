import { InputError } from "../../input-error.js";
import { Histogram } from "../../statistics/histogram.js";
import { Outside, type LabelFindings, type PlayedWindow } from "./label-check.js";
import type { Label } from "./label-file.js";

export interface Quartiles {
  lower: number | null;
  median: number | null;
  upper: number | null;
}

export interface LabelScore {
  events: number;
  /** Events with an alert inside their window, and those with Brake. */
  caught: number;
  braked: number;
  /** Of caught events: from the first alert to the window's end, and from its start to that alert. */
  warningS: Quartiles;
  afterStartS: Quartiles;
  /** Episodes that touch no window. */
  falseWarns: number;
  falseBrakes: number;
  /** Episodes that begin outside and run on into a window. */
  earlyEpisodes: number;
  alertShareOutside: number | null;
  /** Before a run's first window, where nothing is left over from an event. */
  brakesBegunBefore: number;
  brakesEndedBefore: number;
  alertShareBefore: number | null;
  windows: PlayedWindow[];
  /** Lines of labels whose window no log reaches. They count as events, and not as caught. */
  unreachedLines: number[];
}

export function scoreLabels(
  labels: readonly Label[],
  logs: readonly { labelled?: LabelFindings }[],
): LabelScore {
  const findings = logs.flatMap((log) => log.labelled ?? []);
  const windows = findings.flatMap((found) => found.windows).sort((a, b) => a.line - b.line);
  requireOnePlaceEach(windows);
  const outside = new Outside();
  for (const found of findings) {
    for (const name of Object.keys(outside) as (keyof Outside)[]) {
      outside[name] += found.outside[name];
    }
  }
  const caught = windows.filter((window) => window.firstAlertS !== null);
  const reached = new Set(windows.map((window) => window.line));
  return {
    events: labels.length,
    caught: caught.length,
    braked: windows.filter((window) => window.firstBrakeS !== null).length,
    warningS: quartilesOf(caught.map(({ toS, firstAlertS }) => toS - Number(firstAlertS))),
    afterStartS: quartilesOf(caught.map(({ fromS, firstAlertS }) => Number(firstAlertS) - fromS)),
    falseWarns: outside.falseWarns,
    falseBrakes: outside.falseBrakes,
    earlyEpisodes: outside.earlyEpisodes,
    alertShareOutside: outside.cycles > 0 ? outside.alertCycles / outside.cycles : null,
    brakesBegunBefore: outside.brakesBegunBefore,
    brakesEndedBefore: outside.brakesEndedBefore,
    alertShareBefore:
      outside.cyclesBefore > 0 ? outside.alertCyclesBefore / outside.cyclesBefore : null,
    windows,
    unreachedLines: labels.map((label) => label.line).filter((line) => !reached.has(line)),
  };
}

function requireOnePlaceEach(windows: PlayedWindow[]): void {
  const at = windows.findIndex((window, i) => window.line === windows[i + 1]?.line);
  if (at < 0) return;
  const [a, b] = windows.slice(at);
  const column = a.file === b.file ? "run" : "file";
  throw new InputError(
    `the window on line ${a.line} of the labels fits both ${column} ${a[column]} and ${column} ${b[column]}; say which in a ${column} column`,
  );
}

function quartilesOf(valuesS: number[]): Quartiles {
  const histogram = new Histogram();
  // To the microsecond, which hides the rounding in a difference of times.
  for (const valueS of valuesS) histogram.add(Math.max(0, Math.round(valueS * 1e6) / 1e6));
  return {
    lower: histogram.percentile(25),
    median: histogram.median(),
    upper: histogram.percentile(75),
  };
}
