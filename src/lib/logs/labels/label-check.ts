import { folded } from "../../files/csv-values.js";
import { decisionOf } from "../../arbiters/asking.js";
import type { Observer } from "../../evaluate/loop/loop.js";
import type { RecordedCycle } from "../sources/recording.js";
import type { Answer } from "../../guardian/types.js";
import type { Episode } from "../episodes.js";
import { LOG_EXTENSION } from "../formats/file-names.js";
import type { Label } from "./label-file.js";
import { TIME_SLACK_S } from "../reading/sequencer.js";

/** A label's window in a run that reached it, on the log's clock. */
export interface PlayedWindow {
  line: number;
  file: string;
  run: string;
  fromS: number;
  toS: number;
  firstAlertS: number | null;
  firstBrakeS: number | null;
}

/** What happened outside the windows. "Before" is before the first window of a run that has one. */
export class Outside {
  cycles = 0;
  alertCycles = 0;
  cyclesBefore = 0;
  alertCyclesBefore = 0;
  falseWarns = 0;
  falseBrakes = 0;
  earlyEpisodes = 0;
  brakesBegunBefore = 0;
  brakesEndedBefore = 0;
}

export interface LabelFindings {
  windows: PlayedWindow[];
  outside: Outside;
}

/** Holds one log's decisions against the labels that may be in it. */
export class LabelCheck implements Observer<RecordedCycle> {
  readonly findings: LabelFindings = { windows: [], outside: new Outside() };

  private readonly byRun = new Map<string, Label[]>();
  private run: string | undefined;
  /** The run's windows in time order, and how many of them have opened. */
  private windows: PlayedWindow[] = [];
  private opened = 0;
  private open: PlayedWindow[] = [];

  constructor(
    labels: readonly Label[],
    private readonly file: string,
    private readonly clockOriginS: () => number,
  ) {
    for (const label of labels.filter((label) => names(label.file, file))) {
      const run = folded(label.run);
      if (!this.byRun.get(run)?.push(label)) this.byRun.set(run, [label]);
    }
  }

  observe({ run, timeS }: RecordedCycle, answer: Answer): void {
    const decision = decisionOf(answer);
    if (run.name !== this.run) this.startRun(run.name);
    this.advanceTo(timeS);
    const isAlert = decision !== "NoAction";
    for (const window of this.open) {
      if (isAlert) window.firstAlertS ??= timeS;
      if (decision === "Brake") window.firstBrakeS ??= timeS;
    }
    if (this.open.length > 0) return;
    const { outside } = this.findings;
    outside.cycles++;
    outside.alertCycles += Number(isAlert);
    if (!this.isBefore(timeS)) return;
    outside.cyclesBefore++;
    outside.alertCyclesBefore += Number(isAlert);
  }

  episode({ startS, endS, decision }: Episode): void {
    const { outside } = this.findings;
    if (this.windows.some((window) => holds(window, startS))) return;
    if (this.windows.some(({ fromS }) => startS < fromS && fromS <= endS + TIME_SLACK_S)) {
      outside.earlyEpisodes++;
    } else if (decision === "Warn") outside.falseWarns++;
    else outside.falseBrakes++;
    if (decision !== "Brake") return;
    if (this.isBefore(startS)) outside.brakesBegunBefore++;
    if (this.isBefore(endS)) outside.brakesEndedBefore++;
  }

  private startRun(run: string): void {
    const labels = [...new Set([folded(run), ""])].flatMap((name) => this.byRun.get(name) ?? []);
    this.windows = labels
      .map(({ line, fromS, toS, isTimestamped }) => {
        const originS = isTimestamped ? this.clockOriginS() : 0;
        const times = { fromS: fromS - originS, toS: toS - originS };
        return { line, file: this.file, run, ...times, firstAlertS: null, firstBrakeS: null };
      })
      .sort((a, b) => a.fromS - b.fromS);
    this.run = run;
    this.opened = 0;
    this.open = [];
  }

  private advanceTo(timeS: number): void {
    if (this.open.length > 0) this.open = this.open.filter((window) => holds(window, timeS));
    for (let next; (next = this.windows.at(this.opened)); this.opened++) {
      if (next.fromS - TIME_SLACK_S > timeS) return;
      if (!holds(next, timeS)) continue;
      this.open.push(next);
      this.findings.windows.push(next);
    }
  }

  private isBefore(timeS: number): boolean {
    return this.windows.length > 0 && timeS < this.windows[0].fromS - TIME_SLACK_S;
  }
}

const holds = ({ fromS, toS }: PlayedWindow, timeS: number): boolean =>
  timeS >= fromS - TIME_SLACK_S && timeS <= toS + TIME_SLACK_S;

/** A label names a log by the end of its path, with or without the extension. */
function names(labelled: string, file: string): boolean {
  const [ofLabel, ofFile] = [labelled, file].map((path) =>
    `/${folded(path)}`.replace(/[\\/]+(\.\.?[\\/]+)*/g, "/").replace(LOG_EXTENSION, ""),
  );
  return labelled === "" || ofFile.endsWith(ofLabel);
}
