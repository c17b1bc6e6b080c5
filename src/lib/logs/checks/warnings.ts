import { fromKph, toSeconds } from "../../sim/units.js";
import type { Totals } from "../episodes.js";
import { optionFor } from "../mapping/column.js";
import { option } from "../mapping/mapping.js";
import type { LogReader } from "../reading/log-reader.js";
import type { Counts } from "../reading/record.js";
import { FLAWS, PAUSE_CYCLES, USABLE, type Flaw } from "./coverage.js";
import { TOP_SPEED_KPH, type LogChecks } from "./log-checks.js";

/** Any real sensor loses a little. An unjudged threat is told however brief it was. */
const MIN_LOST_SHARE = 0.1;
/** Ghosts on an empty road fill fewer of a log's cycles than this. */
const MIN_BUSY_SHARE = 0.3;
/** Fewer may be a sensor's noise, or a stray record. */
const MIN_ODDITIES = 3;
const MIN_STUCK_S = 2;
const MAX_GAP_S = toSeconds(USABLE.gapCycles);

const seconds = (cycles: number): string => `${toSeconds(cycles).toFixed(1)} s`;
const rounded = (value: number): number => Number(value.toPrecision(2));

/** Why a log, or a part of it, could not have been judged. Each warning has the cause and the cure. */
export function warningsFor(checks: LogChecks, reader: LogReader, totals: Totals): string[] {
  const { layout, counts } = reader;
  const objects = [...reader.objects];
  const [{ columns }] = objects;
  const { cutOff, stepS, zeroRanges, blindRecords } = checks;
  const { time_s: time, ego_speed_mps: speed } = layout.columns;
  const causes: Record<Flaw, string> = {
    faint: `its confidence is under ${USABLE.confidence}, too faint to believe. If the column has another scale, give a factor with --column confidence=COLUMN:FACTOR, or leave it unread with --column confidence=`,
    stale: `its reports are over ${USABLE.ageS} s old. If the age is in milliseconds, add ${optionFor(columns.age_s, 1e-3)}`,
    sparse:
      stepS > MAX_GAP_S
        ? `the log is sampled every ${rounded(stepS)} s (${rounded(1 / stepS)} Hz), and a track needs one report every ${MAX_GAP_S} s. Record faster, or add --simulate-sensors to interpolate one lead to 20 Hz. If it is only the clock that is coarse, map a finer time or count the records, as in --column 'time_s=#record:0.05' for 20 a second`
        : `its reports are too sparse, or repeat between measurements, and a track needs a new one every ${MAX_GAP_S} s. Record a faster sensor, or keep only the new measurements (--only COLUMN=VALUE) and add --simulate-sensors`,
  };
  const isChopped = totals.cycles < 2 * counts.pauses || checks.loneStretches >= MIN_ODDITIES;
  const found = [
    ...FLAWS.map((flaw) => lostTo(flaw, checks, causes[flaw])),
    counts.pauses > 0 && isChopped
      ? `records over 2 s apart could not be judged, since the arbiter starts afresh at each. If the time is in milliseconds or finer, give its unit, as in ${optionFor(time, time.toSi / 1000)}; otherwise record faster`
      : cutOff &&
        `the log pauses for over 2 s at ${cutOff.timeS.toFixed(2)} s, with an object ${cutOff.ttcS.toFixed(1)} s from contact, so what came of it could not be judged. If another file has the missing time, add it with --join`,
    zeroRanges >= MIN_ODDITIES &&
      `${zeroRanges} reports have a range of exactly 0, which reads as an object at the bumper. If 0 means "no object", add ${option("--empty-if", `${columns.range_m.reference}=0`)}`,
    blindRecords > USABLE.gapCycles &&
      `${blindRecords} records could not be judged, since their status says that the sensors were blind. ${NO_CURE}`,
    reader.showsSilence && whySilent(checks),
  ];
  // A derived rate agrees with its range by construction.
  const isMeasured = objects.some(({ rateField }) => rateField);
  const ofRates = isMeasured ? checks.rates.flatMap((one) => one.warning() ?? []) : [];
  // Objects at rest are known by their rate, so a wrong one would misplace the blame.
  const ofScenery = ofRates.length > 0 ? [] : checks.scenery.warnings(layout, objects);
  const isTooFast = ofScenery.length === 0 && checks.cycles.tooFast >= PAUSE_CYCLES;
  const isUnexplained = !found.some(Boolean);
  const noTrack = whyNoTrack(checks, counts, causes.sparse);
  return [
    ...ofRates,
    ...ofScenery,
    isTooFast &&
      `the car's speed is over ${TOP_SPEED_KPH} km/h for ${seconds(checks.cycles.tooFast)}. If it is in km/h, read it with ${optionFor(speed, fromKph(speed.toSi))}`,
    ...found,
    isUnexplained && checks.usableCycles === 0 && noTrack && `nothing could be judged: ${noTrack}`,
    isUnexplained && !checks.rangeMoves && toSeconds(checks.usableCycles) >= MIN_STUCK_S && STUCK,
    totals.notApplicableCycles > totals.cycles * MIN_LOST_SHARE &&
      `${seconds(totals.notApplicableCycles)} could not be judged, since this arbiter needs the car's own speed. Map it with --column ego_speed_mps=COLUMN`,
  ].filter((warning) => typeof warning === "string");
}

function whySilent({ cycles, fellSilent }: LogChecks): string | undefined {
  if (cycles.silent > cycles.all * MIN_LOST_SHARE)
    return `${seconds(cycles.silent)} could not be judged, since no sensor sent a message for 2 s or more at a time. ${NO_CURE}`;
  return (
    fellSilent &&
    `no sensor sends a message for 2 s or more from ${fellSilent.timeS.toFixed(2)} s, with an object ${fellSilent.ttcS.toFixed(1)} s from contact, so what came of it could not be judged. ${NO_CURE}`
  );
}

function lostTo(flaw: Flaw, { coverage, cycles }: LogChecks, cause: string): string | false {
  const lostCycles = coverage.lost[flaw].cycles;
  const threatS = coverage.lostThreatS[flaw];
  if (threatS === undefined && lostCycles <= cycles.all * MIN_LOST_SHARE) return false;
  const threat = threatS === undefined ? "" : `, and it was a threat at ${threatS.toFixed(2)} s`;
  return `an object in path could not be judged for ${seconds(lostCycles)}${threat}: ${cause}`;
}

/** Passing ghosts alone are an empty road, and no fault. */
function whyNoTrack({ cycles, stepS }: LogChecks, counts: Counts, sparse: string): string | false {
  if (cycles.withReports + counts.outOfPath === 0) return NO_REPORT;
  if (cycles.inPath === 0 || cycles.inPath < cycles.withReports / 2) return OUT_OF_PATH;
  if (stepS > MAX_GAP_S) return sparse;
  return cycles.inPath >= cycles.withRecords * MIN_BUSY_SHARE && TOO_BRIEF;
}

const NO_CURE = "Only a recording from a working sensor can fill that time";
const NO_REPORT =
  "the log has no report. Unless the road was empty, check the range's column (--column range_m=COLUMN) and any --empty-if. For --derive-rate, an object must keep its id for 0.2 s";
const OUT_OF_PATH =
  "no object stays within 1.8 m of the centre line. Unless the lane was clear, give the unit of the offset or angle, as in --column lateral_m=COLUMN:cm or --column angle_rad=COLUMN:deg";
const TOO_BRIEF = `no object is seen in ${USABLE.sightings} cycles running with a confidence of ${USABLE.confidence} or more. Unless the log or its runs are just that short, check the units of time, range and confidence with --column FIELD=COLUMN:UNIT, and add --join if the files are parts of one drive`;
const STUCK =
  'the range in path never changes, so no threat could show. The sensor may be stuck, or the value may mean "no object" (--empty-if COLUMN=VALUE), or the range may be in another column (--column range_m=COLUMN)';
