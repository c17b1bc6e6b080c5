import type { Sensor, TrackReport } from "../../guardian/types.js";
import { rateOf } from "../random.js";
import type { ObjectView } from "../road/view.js";
import { toCycles, toRadians, toSeconds } from "../units.js";
import { totalSdAt, type ErrorModel } from "./errors.js";
import type { Preset, SensorSettings } from "./settings.js";

/** From `fromS` on, the channel reports nothing. */
export interface Blindness {
  fromS: number;
  /** Whether its status says so. */
  announced: boolean;
}

export type Blindings = Partial<Record<Sensor, Blindness>>;

/** How far to either side a ghost may be. `basic` ones are all in the car's path. */
export const GHOSTS_ASIDE_M: Record<Preset, number> = { basic: 0.5, road: 5 };

/** One channel's part of the settings. */
export class ChannelModel {
  readonly range: ErrorModel;
  readonly rate: ErrorModel;
  readonly lateral: ErrorModel;
  readonly drifts: boolean;
  readonly dropoutsPerCycle: number;
  readonly dropoutMaxCycles: number;
  readonly ghostsPerCycle: number;
  readonly ghostMaxCycles: number;
  readonly ghostMaxConfidence: number;
  readonly ghostsAsideM: number;
  /** Whether its reports give their width, age and errors. */
  readonly describesItself: boolean;
  readonly latencyCycles: number;
  readonly blindCycle: number;
  readonly announcesBlindness: boolean;

  private readonly reachM: number;
  private readonly personReachM: { person: number; dark: number };
  private readonly viewSlope: number;
  private readonly harmlessLostM: number;

  constructor(
    readonly sensor: Sensor,
    preset: Preset,
    settings: SensorSettings,
    blindness: Blindness | undefined,
  ) {
    this.range = {
      whiteSd: settings[`${sensor}RangeSdM`],
      driftSd: settings[`${sensor}RangeDriftM`],
      driftSdPerM: settings[`${sensor}RangeDriftShare`],
      driftS: settings[`${sensor}RangeDriftS`],
    };
    this.rate = {
      whiteSd: settings[`${sensor}RateSdMps`],
      driftSd: settings[`${sensor}RateDriftMps`],
      driftSdPerM: settings[`${sensor}RateDriftPerS`],
      driftS: settings[`${sensor}RateDriftS`],
    };
    this.lateral = {
      whiteSd: settings[`${sensor}LateralSdM`],
      driftSd: 0,
      driftSdPerM: settings[`${sensor}LateralDriftShare`],
      driftS: settings[`${sensor}LateralDriftS`],
    };
    this.drifts = [this.range, this.rate, this.lateral].some((e) => e.driftSd + e.driftSdPerM > 0);
    this.dropoutsPerCycle = rateOf(settings[`${sensor}DropoutChance`]);
    this.dropoutMaxCycles = settings.dropoutMaxCycles;
    this.ghostsPerCycle = rateOf(settings[`${sensor}GhostChance`]);
    this.ghostMaxCycles = settings.ghostMaxCycles;
    this.ghostMaxConfidence = settings.ghostMaxConfidence;
    this.ghostsAsideM = GHOSTS_ASIDE_M[preset];
    this.describesItself = preset === "road";
    this.latencyCycles = toCycles(settings[`${sensor}LatencyS`]);
    this.blindCycle = toCycles(blindness?.fromS ?? Infinity);
    this.announcesBlindness = blindness?.announced ?? false;
    this.reachM = settings[`${sensor}ReachM`];
    const person = settings[`${sensor}PersonReachM`];
    const dark = sensor === "camera" ? Math.min(person, settings.cameraDarkReachM) : person;
    this.personReachM = { person, dark };
    this.viewSlope = Math.tan(toRadians(settings.viewDeg));
    this.harmlessLostM = sensor === "radar" ? settings.harmlessLostM : Infinity;
  }

  /** Whether the channel would report the object, but for dropouts. */
  sees({ exposed, rangeM, lateralM, object }: ObjectView): boolean {
    return (
      exposed &&
      rangeM <= this.reachM &&
      (object.visibility === "full" || rangeM <= this.personReachM[object.visibility]) &&
      Math.abs(lateralM) <= (rangeM + object.alongM / 2) * this.viewSlope &&
      !(object.objectClass === "harmless" && rangeM < this.harmlessLostM)
    );
  }

  /** The claimed errors go by the measured range, since the true one could be worked back from them. */
  describe(report: TrackReport, widthM: number): void {
    report.widthM = this.sensor === "camera" ? widthM : undefined;
    report.ageS = toSeconds(this.latencyCycles);
    report.rangeSdM = totalSdAt(this.range, report.rangeM);
    report.rateSdMps = totalSdAt(this.rate, report.rangeM);
  }
}

/** A radar and a camera, described once for any number of runs. */
export interface SensorModel {
  preset: Preset;
  settings: SensorSettings;
  radar: ChannelModel;
  camera: ChannelModel;
}

export function sensorModel(
  preset: Preset,
  settings: SensorSettings,
  blind: Blindings = {},
): SensorModel {
  return {
    preset,
    settings,
    radar: new ChannelModel("radar", preset, settings, blind.radar),
    camera: new ChannelModel("camera", preset, settings, blind.camera),
  };
}
