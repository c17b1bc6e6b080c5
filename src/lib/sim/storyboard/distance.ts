import type { Body } from "./body.js";
import { laneAt, stretchAt } from "./road.js";
import type { Direction, Gauge } from "./storyboard.js";

/** Where one body lies from another, and how much of that the two boxes take up. */
export interface Separation {
  aheadM: number;
  leftM: number;
  halfLengthsM: number;
  halfWidthsM: number;
}

/** Between the boxes' centres for `freespace`, and else between two points of no size. */
export function separationOf(from: Body, to: Body, { axes, freespace }: Gauge): Separation {
  const { road } = from;
  let aheadM = to.sM - from.sM;
  let leftM = to.tM - from.tM;
  let sin = 0;
  let cos = 1;
  if (axes === "lane") aheadM *= stretchAt(road, laneAt(road, from.tM).centreM);
  if (axes === "entity" && road.curvaturePerM !== 0) {
    const radiusM = 1 / road.curvaturePerM;
    sin = Math.sin(aheadM / radiusM);
    cos = Math.cos(aheadM / radiusM);
    aheadM = (radiusM - to.tM) * sin;
    leftM = radiusM - from.tM - (radiusM - to.tM) * cos;
  }
  if (!freespace) return { aheadM, leftM, halfLengthsM: 0, halfWidthsM: 0 };

  const own = from.shape;
  const { centreAheadM, centreLeftM, lengthM, widthM } = to.shape;
  return {
    aheadM: aheadM + centreAheadM * cos - centreLeftM * sin - own.centreAheadM,
    leftM: leftM + centreAheadM * sin + centreLeftM * cos - own.centreLeftM,
    halfLengthsM: (own.lengthM + lengthM * Math.abs(cos) + widthM * Math.abs(sin)) / 2,
    halfWidthsM: (own.widthM + lengthM * Math.abs(sin) + widthM * Math.abs(cos)) / 2,
  };
}

/** It has no sign, and is 0 where the boxes overlap. */
export function distanceM(separation: Separation, direction: Direction): number {
  const alongM = Math.max(0, Math.abs(separation.aheadM) - separation.halfLengthsM);
  if (direction === "longitudinal") return alongM;
  const acrossM = Math.max(0, Math.abs(separation.leftM) - separation.halfWidthsM);
  return direction === "lateral" ? acrossM : Math.sqrt(alongM ** 2 + acrossM ** 2);
}
