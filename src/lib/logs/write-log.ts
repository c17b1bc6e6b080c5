import type { Frame } from "../evaluate/frame.js";
import { csvLines, type CsvValue } from "../files/csv-writer.js";

const LOG_HEADER = [
  "run",
  "time_s",
  "sensor",
  "object_id",
  "range_m",
  "range_rate_mps",
  "confidence",
  "ego_speed_mps",
  "ego_accel_mps2",
];

/** What the arbiter was given, at full precision, so that it replays to the same decisions. */
export function logOf(frames: readonly Frame[], run: string): string {
  const rows = frames.flatMap(({ timeS, reports, ego }) => {
    const cells = reports.map((r): CsvValue[] => [
      r.sensor,
      r.objectId,
      r.rangeM,
      r.rangeRateMps,
      r.confidence,
    ]);
    if (cells.length === 0) cells.push([null, null, null, null, null]);
    return cells.map((report) => [run, timeS, ...report, ego?.speedMps, ego?.accelMps2]);
  });
  return csvLines([LOG_HEADER, ...rows]);
}

export const DECISION_HEADER = [
  "run",
  "time_s",
  "decision",
  "reason",
  "range_m",
  "range_rate_mps",
  "ttc_s",
  "ego_speed_mps",
  "file",
];

/** One cycle's decision, with the arbiter's own estimate where it gives one. */
export function decisionRow(frame: Frame, run: string, file: string): CsvValue[] {
  const { timeS, decision, explanation, ego } = frame;
  const track = explanation?.track;
  return [
    run,
    timeS,
    decision,
    explanation?.reason,
    track?.rangeM,
    track?.rangeRateMps,
    track?.ttcS,
    ego?.speedMps,
    file,
  ];
}
