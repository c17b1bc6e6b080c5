import type { Frame } from "../evaluate/loop/frames.js";
import { csvLines, type CsvValue } from "../files/csv-writer.js";
import type { TrackReport } from "../guardian/types.js";

/** A cycle with no report is a record with those cells blank. */
const LOG_COLUMNS: Record<string, (frame: Frame, report: Partial<TrackReport>) => CsvValue> = {
  time_s: ({ timeS }) => timeS,
  sensor: (_, { sensor }) => sensor,
  object_id: (_, { objectId }) => objectId,
  range_m: (_, { rangeM }) => rangeM,
  range_rate_mps: (_, { rangeRateMps }) => rangeRateMps,
  confidence: (_, { confidence }) => confidence,
  ego_speed_mps: ({ ego }) => ego?.speedMps,
  ego_accel_mps2: ({ ego }) => ego?.accelMps2,
  lateral_m: (_, { lateralM }) => lateralM,
  width_m: (_, { widthM }) => widthM,
  age_s: (_, { ageS }) => ageS,
  range_sd_m: (_, { rangeSdM }) => rangeSdM,
  rate_sd_mps: (_, { rateSdMps }) => rateSdMps,
  ego_yaw_rate_radps: ({ ego }) => ego?.yawRateRadps,
  radar_status: ({ status }) => status?.radar,
  camera_status: ({ status }) => status?.camera,
  object_class: (_, { objectClass }) => objectClass,
};

/** What the arbiter was given, at full precision, so that it replays to the same decisions. */
export function logOf(frames: readonly Frame[], run: string): string {
  const cellMakers = Object.values(LOG_COLUMNS);
  const records = frames.flatMap((frame) =>
    (frame.reports.length > 0 ? frame.reports : [{}]).map((report) => [
      run,
      ...cellMakers.map((cellOf) => cellOf(frame, report)),
    ]),
  );
  return csvLines([["run", ...Object.keys(LOG_COLUMNS)], ...records]);
}

/** By its columns, which an earlier release had fewer of, and by starting with a seed at time 0. */
export function isTraceLog(text: string): boolean {
  const [header, first = ""] = text.split("\n", 2);
  const ours = ["run", ...Object.keys(LOG_COLUMNS)].join();
  return ours.startsWith(header) && header.includes("ego_accel_mps2") && /^\d+,0,/.test(first);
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
  "decel_mps2",
];

/** One cycle's decision, with the arbiter's own estimate where it gives one. */
export function decisionCells(frame: Frame, run: string, file: string): CsvValue[] {
  const { timeS, decision, explanation, ego } = frame;
  const track = explanation?.track;
  return [
    run,
    timeS,
    decision,
    frame.reason,
    track?.rangeM,
    track?.rangeRateMps,
    track?.ttcS,
    ego?.speedMps,
    file,
    frame.decelMps2,
  ];
}
