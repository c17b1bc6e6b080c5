import { scriptEndS, type ScriptedEncounter } from "../sim/motion/script.js";
import { LANE_WIDTH_M } from "../sim/road/road-object.js";
import { writeXml, type Content } from "./write-xml.js";

/** Marks a file as one that an export wrote, and so that a later one may replace. */
export const VENDOR = "guardian";

/** Of road behind the rearmost object, and of driving after the scripts. */
const RUN_UP_M = 100;
const RUN_OUT_S = 60;

/** A one-way road with room for an encounter, and the car's place on it. */
export class RoadPlan {
  /** Where the car's box is centred at the start. */
  readonly startM: number;
  readonly lengthM: number;

  private readonly lanesLeft: number;
  private readonly lanesRight: number;
  /** Of the reference line, which is the road's left edge. */
  private readonly curvaturePerM: number;
  /** Metres of the reference line for each of the car's lane. */
  private readonly scale: number;

  constructor({ objects, egoSpeedMps, curvaturePerM = 0, untilS = 0 }: ScriptedEncounter) {
    const lanes = objects
      .flatMap(({ lateralM = 0, laneChanges = [] }) => [
        lateralM,
        ...laneChanges.map((one) => one.toLateralM),
      ])
      .map((lateralM) => Math.round(lateralM / LANE_WIDTH_M));
    this.lanesLeft = Math.max(1, ...lanes);
    this.lanesRight = -Math.min(-1, ...lanes);
    this.scale = 1 - curvaturePerM * (this.lanesLeft + 0.5) * LANE_WIDTH_M;
    this.curvaturePerM = curvaturePerM / this.scale;

    const gapsM = objects.map(({ gapM }) => gapM);
    const fastestMps = objects
      .flatMap(({ speeds }) => speeds)
      .reduce((most, [, mps]) => Math.max(most, mps), egoSpeedMps);
    const drivenM = fastestMps * (Math.max(untilS, ...objects.map(scriptEndS)) + RUN_OUT_S);
    // An arc stops short of a full circle, unless the start alone needs more.
    const circleM = (0.95 * 2 * Math.PI) / Math.abs(this.curvaturePerM);
    this.startM = Math.ceil(this.along(RUN_UP_M - Math.min(0, ...gapsM)));
    const occupiedM = this.startM + this.along(Math.max(0, ...gapsM) + RUN_UP_M);
    this.lengthM = Math.ceil(Math.max(occupiedM, Math.min(circleM, occupiedM + drivenM)));
  }

  /** A length of the car's lane, on the reference line. */
  along(laneM: number): number {
    return laneM * this.scale;
  }

  /** A place to the left of the car's centre line, as a lane and an offset from its middle. */
  across(lateralM: number): { laneId: number; dLane: number; offset: number } {
    const dLane = Math.round(lateralM / LANE_WIDTH_M);
    return { laneId: dLane - this.lanesLeft - 1, dLane, offset: lateralM - dLane * LANE_WIDTH_M };
  }

  toOpenDrive(): string {
    const { curvaturePerM: curvature, lengthM: length } = this;
    const count = this.lanesLeft + 1 + this.lanesRight;
    const mark = (type: string): Content => ({ sOffset: 0, type, color: "standard", width: 0.15 });
    const lanes = Array.from({ length: count }, (_, index) => ({
      id: -index - 1,
      type: "driving",
      level: false,
      width: { sOffset: 0, a: LANE_WIDTH_M, b: 0, c: 0, d: 0 },
      roadMark: mark(index === count - 1 ? "solid" : "broken"),
    }));
    const curve = curvature === 0 ? { line: {} } : { arc: { curvature } };
    const center = { lane: { id: 0, type: "none", level: false, roadMark: mark("solid") } };
    return writeXml({
      OpenDRIVE: {
        header: { revMajor: 1, revMinor: 6, vendor: VENDOR },
        road: {
          id: 0,
          junction: -1,
          length,
          rule: "RHT",
          planView: { geometry: { s: 0, x: 0, y: 0, hdg: 0, length, ...curve } },
          lanes: { laneSection: { s: 0, center, right: { lane: lanes } } },
        },
      },
    });
  }
}
