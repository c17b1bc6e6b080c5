import { toSeconds } from "../../sim/units.js";
import type { Totals } from "../episodes.js";
import type { Layout } from "../mapping/layout.js";
import { option } from "../mapping/mapping.js";
import type { Counts } from "../reading/record.js";
import { OBSTACLES, USABLE, type Obstacle } from "./coverage.js";
import type { PathCheck } from "./path-check.js";
import type { RecordSpacing } from "./record-spacing.js";

/** Any real sensor loses a little. An unjudged threat is told however brief it was. */
const MIN_LOST_SHARE = 0.1;
/** Ghosts on an empty road fill fewer of a log's instants than this. */
const MIN_BUSY_SHARE = 0.3;
/** Fewer may be a sensor's noise, or a stray record. */
const MIN_ODDITIES = 3;
const MIN_STUCK_S = 2;

export interface Findings {
  layout: Layout;
  counts: Counts;
  totals: Totals;
  path: PathCheck;
  spacing: RecordSpacing;
}

const seconds = (cycles: number): string => `${toSeconds(cycles).toFixed(1)} s`;
const MAX_GAP = `${toSeconds(USABLE.gapCycles)} s`;

/** Why a log, or a part of it, could not have been judged. Each warning has the cause and the cure. */
export function warningsFor(findings: Findings): string[] {
  const { totals, path } = findings;
  const causes = [
    ...lostObjects(findings),
    pauses(findings) ?? cutOff(findings),
    zeroRanges(findings),
    blindness(findings),
  ];
  const warnings = causes.filter((warning) => warning !== undefined);
  if (warnings.length === 0) {
    const other = path.usableCycles === 0 ? noTrack(findings) : stuckRange(findings);
    if (other) warnings.push(other);
  }
  if (totals.notApplicableCycles > totals.cycles * MIN_LOST_SHARE) {
    warnings.push(
      `${seconds(totals.notApplicableCycles)} could not be judged, since this arbiter needs the car's own speed. Map it with --column ego_speed_mps=COLUMN`,
    );
  }
  return warnings;
}

function lostObjects(findings: Findings): string[] {
  const { totals, path } = findings;
  const allCycles = totals.cycles + totals.notApplicableCycles;
  return (path.isTruth ? [] : OBSTACLES).flatMap((obstacle) => {
    const both = [path.all, path.threats];
    const cycles = Math.max(...both.map(({ lost }) => lost[obstacle].countedCycles));
    const threatS = path.all.lostThreatS[obstacle] ?? path.threats.lostThreatS[obstacle];
    if (threatS === undefined && cycles <= allCycles * MIN_LOST_SHARE) return [];
    const threat = threatS === undefined ? "" : `, and it was a threat at ${threatS.toFixed(2)} s`;
    return `an object in path could not be judged for ${seconds(cycles)}${threat}: ${causeOf(obstacle, findings)}`;
  });
}

function causeOf(obstacle: Obstacle, { layout, spacing, path }: Findings): string {
  if (obstacle === "faint") {
    return `its confidence is under ${USABLE.confidence}, too faint to believe. If the column has another scale, give a factor with --column confidence=COLUMN:FACTOR, or leave it unread with --column confidence=`;
  }
  if (obstacle === "stale") {
    const inMs = option("--column", `age_s=${layout.columns.age_s.reference}:ms`);
    return `its reports are over ${USABLE.ageS} s old. If the age is in milliseconds, add ${inMs}`;
  }
  const step = Number(spacing.meanStepS.toPrecision(2));
  if (spacing.repeats >= spacing.instants) {
    const evenly = `time_s=#record:${Number(spacing.recordStepS.toPrecision(2))}`;
    return `the time moves in steps of ${step} s, too coarse for the many records that share each. Map a finer time or, if the records are evenly spaced, use ${option("--column", evenly)}`;
  }
  if (path.heldReports > spacing.instantsInPath / 2) {
    return `its reports repeat between measurements, and a track needs a new one every ${MAX_GAP}. Record a faster sensor, or keep only the new measurements (--only COLUMN=VALUE) and add --simulate-sensors`;
  }
  const cause =
    spacing.meanStepS > toSeconds(USABLE.gapCycles)
      ? `the log is sampled every ${step} s (${Number((1 / spacing.meanStepS).toPrecision(2))} Hz)`
      : "its reports are too sparse";
  return `${cause}, and a track needs one report every ${MAX_GAP}. Record faster, or add --simulate-sensors to interpolate one lead to 20 Hz`;
}

function pauses({ layout, counts, totals, spacing }: Findings): string | undefined {
  const isChopped = totals.cycles < 2 * counts.pauses || spacing.loneInstants >= MIN_ODDITIES;
  if (counts.pauses === 0 || !isChopped) return undefined;
  const inMs = option("--column", `time_s=${layout.columns.time_s.reference}:ms`);
  return `records over 2 s apart could not be judged, since the arbiter starts afresh at each. If the time is in milliseconds, add ${inMs}; otherwise record faster`;
}

function cutOff({ path }: Findings): string | undefined {
  if (!path.cutOff) return undefined;
  const { timeS, ttcS } = path.cutOff;
  return `the log pauses for over 2 s at ${timeS.toFixed(2)} s, with an object ${ttcS.toFixed(1)} s from contact, so what came of it could not be judged. If another file has the missing time, add it with --join`;
}

function zeroRanges({ layout, path }: Findings): string | undefined {
  if (path.zeroRanges < MIN_ODDITIES) return undefined;
  const marker = option("--empty-if", `${layout.columns.range_m.reference}=0`);
  return `${path.zeroRanges} reports have a range of exactly 0, which reads as an object at the bumper. If 0 means "no object", add ${marker}`;
}

function blindness({ spacing }: Findings): string | undefined {
  if (spacing.blindRecords <= USABLE.gapCycles) return undefined;
  return `${spacing.blindRecords} records could not be judged, since their status says that the sensors were blind. Only a recording from a working sensor can fill that time`;
}

function stuckRange({ spacing, path }: Findings): string | undefined {
  if (spacing.rangeMoves || toSeconds(path.usableCycles) < MIN_STUCK_S) return undefined;
  return 'the range in path never changes, so no threat could show. The sensor may be stuck, or the value may mean "no object" (--empty-if COLUMN=VALUE), or the range may be in another column (--column range_m=COLUMN)';
}

/** For a log with no usable track at all. Passing ghosts alone are an empty road, and no fault. */
function noTrack(findings: Findings): string | undefined {
  const { counts, spacing } = findings;
  const { instants, instantsWithReports, instantsInPath } = spacing;
  const opening = "nothing could be judged";
  if (instantsWithReports === 0) {
    if (counts.outOfPath > 0) return `${opening}: ${OUT_OF_PATH}`;
    if (counts.emptySlots > 0)
      return `${opening}: --empty-if leaves no report. Check its condition`;
    if (counts.ratelessRanges > 0) {
      return `${opening}: no object lasts long enough to derive its rate. Check the units of time and range, and that an object keeps its id`;
    }
    return `${opening}: the log has no report. Unless the road was empty, map the range with --column range_m=COLUMN`;
  }
  if (instantsInPath < instantsWithReports / 2) return `${opening}: ${OUT_OF_PATH}`;
  if (spacing.meanStepS > toSeconds(USABLE.gapCycles)) {
    return `${opening}: ${causeOf("sparse", findings)}`;
  }
  if (instantsInPath < instants * MIN_BUSY_SHARE) return undefined;
  return `${opening}: no object is seen in ${USABLE.sightings} cycles running with a confidence of ${USABLE.confidence} or more. Unless the log or its runs are just that short, check the units of time, range and confidence with --column FIELD=COLUMN:UNIT, and add --join if the files are parts of one drive`;
}

const OUT_OF_PATH =
  "no object stays within 1.8 m of the centre line. Unless the lane was clear, give the unit of the offset or angle, as in --column lateral_m=COLUMN:cm or --column angle_rad=COLUMN:deg";
