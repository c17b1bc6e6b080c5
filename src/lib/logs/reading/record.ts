import type { SensorStatus, TrackReport } from "../../guardian/types.js";

/** One line, row, frame or message of a log, in SI units. */
export interface LogRecord {
  line: number;
  run: string;
  timeS: number;
  /** None in an empty cycle. */
  reports: TrackReport[];
  /** Where the log is the truth about one lead: the reports that were left out for being in another lane. */
  beside?: TrackReport[];
  /** The file's slots that it speaks of, if only to say that they are empty. */
  slots: number[];
  egoSpeedMps: number | undefined;
  egoAccelMps2: number | undefined;
  egoYawRateRadps: number | undefined;
  status: SensorStatus | undefined;
}

export function reportsIn(records: readonly LogRecord[]): readonly TrackReport[] {
  if (records.length === 1) return records[0].reports;
  const all: TrackReport[] = [];
  for (const { reports } of records) for (const report of reports) all.push(report);
  return all;
}

/** Everything that was read, moved or left out. The result's JSON has these names. */
export class Counts {
  rows = 0;
  reports = 0;
  outOfPath = 0;
  malformed = 0;
  blankCells = 0;
  runs = 0;
  lateRows = 0;
  pauses = 0;
  titleRows = 0;
  emptyRows = 0;
  /** A rate or a lead's speed with no range. */
  blankRanges = 0;
  /** Objects that `emptyIf` marks. */
  emptySlots = 0;
  /** Records that fail `only`. */
  filteredRows = 0;
  /** An object's first ranges, from which no rate can be derived yet. */
  ratelessRanges = 0;
  /** CAN frames that have no mapped signal. */
  otherFrames = 0;
  errorFrames = 0;
  remoteFrames = 0;
  /** Lines, frames and messages that could not be decoded. */
  damaged = 0;
}

/** Makes the error for a fault on a line of the file being read. */
export type LineError = (cause: string, line?: number) => Error;
