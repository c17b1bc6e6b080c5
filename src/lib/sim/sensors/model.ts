import type { Sensor } from "../../guardian/types.js";
import type { ErrorModel } from "./errors.js";
import type { Preset, SensorSettings } from "./settings.js";
import type { Target } from "../road/view.js";
import { toCycles } from "../units.js";

/** From `fromS` on, the channel reports nothing. */
export interface Blindness {
  fromS: number;
  /** Whether its status says so. */
  announced: boolean;
}

export type Blindings = Partial<Record<Sensor, Blindness>>;

/** One channel's part of the settings. */
export class ChannelModel {
  readonly range: ErrorModel;
  readonly rate: ErrorModel;
  readonly lateral: ErrorModel;
  readonly drifts: boolean;
  readonly dropoutChance: number;
  readonly ghostChance: number;
  readonly latencyCycles: number;
  readonly blindCycle: number;
  readonly announcesBlindness: boolean;

  private readonly reachM: number;
  private readonly viewSlope: number;
  private readonly harmlessLostM: number;

  constructor(
    readonly sensor: Sensor,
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
    this.dropoutChance = settings[`${sensor}DropoutChance`];
    this.ghostChance = settings[`${sensor}GhostChance`];
    this.latencyCycles = toCycles(settings[`${sensor}LatencyS`]);
    this.blindCycle = toCycles(blindness?.fromS ?? Infinity);
    this.announcesBlindness = blindness?.announced ?? false;
    this.reachM = settings[`${sensor}ReachM`];
    this.viewSlope = Math.tan((settings.viewDeg * Math.PI) / 180);
    this.harmlessLostM = sensor === "radar" ? settings.harmlessLostM : Infinity;
  }

  /** Whether the channel would report the target, but for dropouts. */
  sees({ exposed, rangeM, lateralM, lengthM, harmless }: Target): boolean {
    return (
      exposed &&
      rangeM <= this.reachM &&
      Math.abs(lateralM) <= (rangeM + lengthM / 2) * this.viewSlope &&
      !(harmless && rangeM < this.harmlessLostM)
    );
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
    radar: new ChannelModel("radar", settings, blind.radar),
    camera: new ChannelModel("camera", settings, blind.camera),
  };
}
