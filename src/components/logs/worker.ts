import { benchFor } from "../../lib/evaluate/bench.js";
import type { Frame } from "../../lib/evaluate/frame.js";
import { messageOf } from "../../lib/input-error.js";
import { layoutOf } from "../../lib/logs/columns.js";
import { LogReplay, type LogResult } from "../../lib/logs/log-replay.js";
import type { LogWatcher } from "../../lib/logs/player.js";
import { factoryNamed, type ArbiterSource } from "../arbiters.js";

const MAX_LISTED_RUNS = 1000;
const WINDOW_CYCLES = 600;
/** Keeps a crowded log quick to draw. */
const WINDOW_REPORTS = 6000;

export interface LogJob {
  file: File;
  arbiter: string;
  own: ArbiterSource | null;
  columns: string[];
  simulateSensors: boolean;
}

export interface Place {
  run: string;
  fromS: number;
}

export interface Survey {
  result: LogResult;
  /** Where each run starts. */
  runs: Place[];
}

/** With no place, the answer is a survey. With one, it is the frames from there on. */
export type LogTask = LogJob & { place?: Place };
export type LogAnswer = { progress: number } | { error: string } | { done: Survey | Frame[] };

const answer = (message: LogAnswer): void => postMessage(message);

/** Streams the file, so that its size does not matter, until it ends or `enough` says to stop. */
async function replay(
  job: LogJob,
  watch: LogWatcher,
  enough = () => false,
): Promise<LogResult | undefined> {
  const { file, arbiter, own, columns, simulateSensors } = job;
  const bench = benchFor(await factoryNamed(arbiter, own));
  const options = { layout: layoutOf(columns), sensorSeed: simulateSensors ? 1 : undefined, watch };
  const log = new LogReplay(file.name, bench, options);
  const reader = file.stream().pipeThrough(new TextDecoderStream()).getReader();
  for (let read = 0; !enough();) {
    const { value: text } = await reader.read();
    if (text === undefined) return log.end();
    log.push(text);
    answer({ progress: (read += text.length) / file.size });
  }
  return undefined;
}

async function survey(job: LogJob): Promise<Survey> {
  const runs: Place[] = [];
  const result = await replay(job, ({ timeS }, run) => {
    if (run !== runs.at(-1)?.run && runs.length < MAX_LISTED_RUNS) runs.push({ run, fromS: timeS });
  });
  return { result: result as LogResult, runs };
}

/** Replays from the start of the file, since a decision depends on all that came before it. */
async function framesAt(job: LogJob, place: Place): Promise<Frame[]> {
  const frames: Frame[] = [];
  let reports = 0;
  let complete = false;
  const watch: LogWatcher = (frame, run) => {
    const previous = frames.at(-1);
    complete ||=
      previous !== undefined &&
      (run !== place.run || frame.cycle - frames[0].cycle >= WINDOW_CYCLES);
    if (complete || run !== place.run || frame.timeS < place.fromS) return;
    frames.push(frame);
    complete = (reports += frame.reports.length) > WINDOW_REPORTS;
  };
  await replay(job, watch, () => complete);
  return frames;
}

onmessage = ({ data: { place, ...job } }: MessageEvent<LogTask>) => {
  (place ? framesAt(job, place) : survey(job)).then(
    (done) => answer({ done }),
    (error: unknown) => answer({ error: messageOf(error) }),
  );
};
