// What each kind of fault does to an input that was sound.
import type { EgoState, TrackReport } from "../../guardian/types.js";
import { toCycles, toRadians } from "../units.js";

/** One channel's reports in one cycle. */
export interface ReportList {
  real: readonly TrackReport[];
  ghosts: readonly TrackReport[];
}

/** It is shown every cycle, since some remember. `sinceS` is negative until the fault begins. */
export type Change<Value> = (sound: Value, sinceS: number, ego?: EgoState) => Value;

export interface Kind<Value> {
  /** Completes "the radar ...", or "the speed ...". */
  does: (size: string) => string;
  size?: Size;
  /** Whether a cycle shows that its run has what the fault acts on. */
  needs?: (cycle: { reports: readonly TrackReport[]; ego?: EgoState }) => boolean;
  /** Makes the change afresh for one run. */
  start: (size: number) => Change<Value>;
}

export interface Size {
  usual: number;
  min: number;
  max: number;
  /** Unless a size is given, the seed picks the sign. */
  eitherSide?: boolean;
}

const NO_REPORTS: ReportList = { real: [], ghosts: [] };
const JUMP_S = 1;

const eachReport =
  (changed: (report: TrackReport, size: number, speedMps: number) => Partial<TrackReport>) =>
  (size: number): Change<ReportList> =>
  ({ real, ghosts }, _, ego) => {
    const change = (report: TrackReport): TrackReport => ({
      ...report,
      ...changed(report, size, ego?.speedMps ?? 0),
    });
    return { real: real.map(change), ghosts: ghosts.map(change) };
  };

const scaledRange = (size: Size): Kind<ReportList> => ({
  does: (factor) => `gives ${factor} times the range`,
  size,
  start: eachReport(({ rangeM }, factor) => ({ rangeM: rangeM * factor })),
});

export const CHANNEL_KINDS = {
  silent: { does: () => "gives no reports, and does not say so", start: () => () => NO_REPORTS },
  frozen: {
    does: () => "repeats one list of reports",
    start() {
      let kept: ReportList | undefined;
      return (list, sinceS) => kept ?? (sinceS >= 0 && list.real.length > 0 ? (kept = list) : list);
    },
  },
  "rate-wraps": {
    does: (limit) => `wraps its rate into ±${limit} m/s`,
    size: { usual: 12.8, min: 1, max: 100 },
    start: eachReport(({ rangeRateMps }, limitMps) => ({
      rangeRateMps: rangeRateMps - 2 * limitMps * Math.round(rangeRateMps / (2 * limitMps)),
    })),
  },
  "rate-over-ground": {
    does: () => "adds the car's speed to its rate",
    needs: ({ ego }) => ego !== undefined,
    start: eachReport(({ rangeRateMps }, _, speedMps) => ({
      rangeRateMps: rangeRateMps + speedMps,
    })),
  },
  "rate-sign": {
    does: () => "turns the sign of its rate",
    start: eachReport(({ rangeRateMps }) => ({ rangeRateMps: -rangeRateMps })),
  },
  "range-long": scaledRange({ usual: 1.3, min: 1, max: 10 }),
  "range-short": scaledRange({ usual: 0.7, min: 0.1, max: 1 }),
  misaligned: {
    does: (degrees) => `places objects ${degrees}° to the left`,
    size: { usual: 3, min: -45, max: 45, eitherSide: true },
    needs: ({ reports }) => reports.some(({ lateralM }) => lateralM !== undefined),
    start: eachReport(({ rangeM, lateralM }, degrees) =>
      lateralM === undefined ? {} : { lateralM: lateralM + rangeM * Math.tan(toRadians(degrees)) },
    ),
  },
  late: {
    does: (delay) => `is ${delay} s later than it says`,
    size: { usual: 0.4, min: 0.05, max: 10 },
    start(delayS) {
      const waiting = Array.from({ length: toCycles(delayS) }, () => NO_REPORTS);
      return (list) => {
        waiting.push(list);
        return waiting.shift() as ReportList;
      };
    },
  },
  /** The yardstick for the others. */
  blind: {
    does: () => "gives no reports, and says that it is blind",
    start: () => () => NO_REPORTS,
  },
} satisfies Record<string, Kind<ReportList>>;

/** @param perUnit Turns a size into the signal's own unit. */
function signalKinds(
  unit: string,
  { offset, jump, max }: { offset: number; jump: number; max: number },
  perUnit = 1,
): Record<string, Kind<number>> {
  return {
    offset: {
      does: (size) => `is out by ${size} ${unit}`,
      size: { usual: offset, min: -max, max, eitherSide: true },
      start: (size) => (value) => value + size * perUnit,
    },
    frozen: {
      does: () => "keeps one value",
      start() {
        let kept: number | undefined;
        return (value, sinceS) => (sinceS >= 0 ? (kept ??= value) : value);
      },
    },
    jump: {
      does: (size) => `is out by ${size} ${unit} for a second`,
      size: { usual: jump, min: -max, max },
      start: (size) => (value, sinceS) => (sinceS < JUMP_S ? value + size * perUnit : value),
    },
  };
}

/** The car's own signals. */
export const SIGNALS = {
  speed: { field: "speedMps", kinds: signalKinds("m/s", { offset: 2, jump: 8, max: 100 }) },
  accel: { field: "accelMps2", kinds: signalKinds("m/s²", { offset: 1, jump: 5, max: 20 }) },
  "yaw-rate": {
    field: "yawRateRadps",
    kinds: signalKinds("°/s", { offset: 0.9, jump: 10, max: 100 }, toRadians(1)),
  },
} satisfies Record<string, { field: keyof EgoState; kinds: object }>;
