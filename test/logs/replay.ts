import { benchFor } from "../../src/lib/evaluate/bench.js";
import { csvInto } from "../../src/lib/logs/formats/csv.js";
import { LogReplay } from "../../src/lib/logs/log-replay.js";
import { NOISELESS } from "../../src/lib/sim/sensors/settings.js";

export const HEADER = "time_s,range_m,range_rate_mps";

export const csv = (...lines) => `${lines.flat().join("\n")}\n`;

export const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));

/** Answers with the decision that a report's id names, so a log can script its own episodes. */
const scripted = () => ({
  step: (reports) => ["NoAction", "Warn", "Brake"][reports[0]?.objectId] ?? "NoAction",
});

/** Replays text and keeps every frame, and a count of the arbiters that were made. */
export function replay(text, options = {}) {
  const { columns, sensorSeed, needsEgo, sensors = NOISELESS, pieceLength = Infinity } = options;
  const frames = [];
  let arbiters = 0;
  const create = () => {
    arbiters++;
    return Object.assign((options.create ?? scripted)(), needsEgo && { needsEgo });
  };
  const log = new LogReplay(["log.csv"], benchFor({ name: "test", create }, { sensors }), {
    mapping: { columns, ...options.mapping },
    labels: options.labels,
    sensorSeed,
    watch: (frame, run) => frames.push({ ...frame, run }),
  });
  const file = csvInto(log.reader, "log.csv");
  for (let at = 0; at < text.length; at += pieceLength) file.push(text.slice(at, at + pieceLength));
  file.end();
  const result = log.end();
  return { ...result, frames, arbiters, reports: frames.flatMap((frame) => frame.reports) };
}

export function replayText(file, text, bench, options) {
  const log = new LogReplay([file], bench, options);
  const table = csvInto(log.reader, file);
  table.push(text);
  table.end();
  return log.end();
}
