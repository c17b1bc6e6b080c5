import { InputError } from "../input-error.js";
import type { Random } from "../sim/random.js";
import { AXES, PLAIN, type Axis, type AxisName } from "./axes.js";
import {
  axesOf,
  encounterAt,
  KIND_NAMES,
  MAX_PEOPLE_KPH,
  type KindName,
  type Point,
} from "./kinds.js";

export type Range = readonly [min: number, max: number];

/** Where to search. An axis with no range here has its whole one. */
export interface Domain {
  kinds: readonly KindName[];
  ranges: Partial<Record<AxisName, Range>>;
  /** Each run has one of them. Without any, no run has a fault. */
  faults?: readonly string[];
}

export const WHOLE_DOMAIN: Domain = { kinds: KIND_NAMES, ranges: {} };

export const rangeOf = ({ ranges }: Domain, axis: AxisName): Range =>
  ranges[axis] ?? [AXES[axis].min, AXES[axis].max];

/** The nearest value in the domain, to two decimals. */
export function within(domain: Domain, axis: AxisName, value: number): number {
  const [min, max] = rangeOf(domain, axis);
  return Math.min(max, Math.max(min, Math.round(value * 100) / 100)) + 0;
}

/** A point of a kind, with each of its own axes from `valueOf`. */
export function pointOf(
  domain: Domain,
  kind: KindName,
  valueOf: (axis: AxisName, index: number) => number,
): Point {
  const own = axesOf(kind).map(
    (axis, index) => [axis, within(domain, axis, valueOf(axis, index))] as const,
  );
  return { kind, values: { ...PLAIN, ...Object.fromEntries(own) } };
}

/** The point at these shares, from 0 to 1, of each axis of the kind. */
export function pointAt(domain: Domain, kind: KindName, shares: readonly number[]): Point {
  return pointOf(domain, kind, (name, index) => {
    const [min, max] = rangeOf(domain, name);
    const { plain, oftenPlain }: Axis = AXES[name];
    const share = shares[index];
    if (!oftenPlain || plain < min || plain > max) return min + (max - min) * share;
    return share < 0.5 ? plain : min + (max - min) * (2 * share - 1);
  });
}

/** A step along each axis that never falls into a pattern: the fractions of square roots of primes. */
const STRIDES = [(1 + Math.sqrt(5)) / 2, ...[2, 3, 7, 11, 13, 17].map(Math.sqrt)];
const MAX_TRIES = 10_000;

/**
 * Points that fill the domain evenly, a kind and a fault at a time. Own speed strides by the golden ratio,
 * which leaves the smallest gaps of any stride: 150 points a kind leave none of 1% of its range.
 */
export function* cover(domain: Domain, random: Random): Generator<Point, never> {
  const strands = new Set(
    (domain.faults ?? [undefined]).flatMap((fault) =>
      domain.kinds.map((kind) => ({
        kind,
        fault,
        shares: axesOf(kind).map(() => random.uniform()),
      })),
    ),
  );
  for (;;) {
    for (const strand of strands) {
      const point = nextSensible(domain, strand.kind, strand.shares);
      if (point) yield { ...point, fault: strand.fault };
      else strands.delete(strand);
    }
    if (strands.size === 0) {
      throw new InputError(
        `no encounter in the domain makes sense, such as a lead slower than standing still, or people met at over ${MAX_PEOPLE_KPH} km/h`,
      );
    }
  }
}

function nextSensible(domain: Domain, kind: KindName, shares: number[]): Point | undefined {
  for (let tries = 0; tries < MAX_TRIES; tries++) {
    shares.forEach((share, index) => (shares[index] = (share + STRIDES[index]) % 1));
    const point = pointAt(domain, kind, shares);
    if (encounterAt(point)) return point;
  }
  return undefined;
}
