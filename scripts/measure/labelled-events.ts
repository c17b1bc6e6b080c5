import Papa from "papaparse";
import type { Bench } from "../../src/lib/evaluate/bench.js";
import { Histogram } from "../../src/lib/statistics/histogram.js";
import { readText } from "../../src/host/files.js";
import { replayFile } from "../../src/host/log-files.js";

export interface EventScore {
  events: number;
  /** Events with an alert inside their window. */
  caught: number;
  /** Of the time before the windows. */
  alertShareBefore: number;
  /** From a window's start to its first alert, and from that alert to the window's end. */
  afterStartS: Histogram;
  beforeEndS: Histogram;
}

/** Scores a log against a table of `run, from_s, to_s`: one labelled window a run. */
export async function scoreEvents(log: string, table: string, bench: Bench): Promise<EventScore> {
  const { data } = Papa.parse<Record<string, string>>(await readText(table), {
    header: true,
    skipEmptyLines: true,
  });
  const windows = new Map(
    data.map((row) => [row.run, { fromS: Number(row.from_s), toS: Number(row.to_s) }]),
  );
  const caught = new Set<string>();
  const [afterStartS, beforeEndS] = [new Histogram(), new Histogram()];
  const before = { cycles: 0, alerts: 0 };
  await replayFile(log, bench, {
    watch({ timeS, decision }, run) {
      const window = windows.get(run);
      if (!window || timeS > window.toS || caught.has(run)) return;
      if (timeS < window.fromS) {
        before.cycles++;
        before.alerts += Number(decision !== "NoAction");
      } else if (decision !== "NoAction") {
        caught.add(run);
        afterStartS.add(timeS - window.fromS);
        beforeEndS.add(window.toS - timeS);
      }
    },
  });
  const alertShareBefore = before.alerts / before.cycles;
  return { events: windows.size, caught: caught.size, alertShareBefore, afterStartS, beforeEndS };
}
