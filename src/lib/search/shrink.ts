import type { Run } from "../evaluate/runs/run.js";
import { AXES, type AxisName } from "./axes.js";
import { pointOf, type Domain } from "./domain.js";
import { axesOf, encounterAt, isHarmless, KIND_NAMES, type KindName, type Point } from "./kinds.js";
import { sameSpeeds, severityOf, type Region } from "./regions.js";
import { HAZARDS, type CandidateRunner } from "./candidate-runner.js";

/** What other kinds can be made into, simplest first. */
const SIMPLE_KINDS: readonly KindName[] = ["empty", "stopped", "slower", "braking"];
/** A simpler encounter has to fail on at least this share of the seeds that the first one did. */
const KEPT_SHARE = 0.85;
/** And at its worst this hard, or a bad crash could shrink into some other failure's light touch. */
const KEPT_SEVERITY = 1 / 3;
const ROUND_STEPS = [10, 5, 1, 0.5, 0.1];

/** The most points that `simplifyKind` and `roundValues` try, in that order. */
export const MAX_TRIES = { kinds: 1 + SIMPLE_KINDS.length, values: 40 };

/** Makes a region's example simpler, for as long as it still fails as clearly. */
export class Shrinker {
  point: Point;
  /** One on which `point` fails. */
  seed: number;

  private neededFailures: number | undefined;

  constructor(
    readonly region: Region,
    private readonly runner: CandidateRunner,
    private readonly domain: Domain,
    private readonly seeds: number,
  ) {
    this.point = region.example.point;
    this.seed = region.example.seed;
  }

  /** No fault, and fewer objects and phases. It keeps out of any region that looks like another failure. */
  async simplifyKind(regions: readonly Region[]): Promise<void> {
    const { domain, region } = this;
    if (this.point.fault) await this.adopt({ ...this.point, fault: undefined });
    const { kind: own, values, fault } = this.point;
    const isOtherFailure = (other: Region, kind: KindName): boolean =>
      other.hazard === region.hazard &&
      other.kinds[0] === kind &&
      other.example.point.fault === fault &&
      other.clear &&
      other.speedsKph[0] <= values.speedKph &&
      other.speedsKph[1] >= values.speedKph &&
      !(region.clear && sameSpeeds(other, region));
    // With a threat put in, a Brake for nothing would turn into some other failure.
    for (const kind of isHarmless(own) ? SIMPLE_KINDS.filter(isHarmless) : SIMPLE_KINDS) {
      if (KIND_NAMES.indexOf(kind) >= KIND_NAMES.indexOf(own)) return;
      if (!domain.kinds.includes(kind) || regions.some((other) => isOtherFailure(other, kind)))
        continue;
      if (await this.adopt({ ...pointOf(domain, kind, (axis) => values[axis]), fault })) return;
    }
  }

  /** Plain values where they will do, and otherwise round ones. Own speed stays in its region. */
  async roundValues(): Promise<void> {
    const { kind, fault } = this.point;
    let tries = 0;
    for (const axis of axesOf(kind)) {
      for (const value of this.simplerValues(axis)) {
        const { values } = this.point;
        const point = pointOf(this.domain, kind, (each) => (each === axis ? value : values[each]));
        if (value === values[axis]) break;
        if (point.values[axis] !== value) continue;
        if (++tries > MAX_TRIES.values) return;
        if (await this.adopt({ ...point, fault })) break;
      }
    }
  }

  private simplerValues(axis: AxisName): Set<number> {
    const value = this.point.values[axis];
    const { min, max, plain } = AXES[axis];
    const rounded = ROUND_STEPS.filter((step) => step <= (max - min) / 2).flatMap((step) =>
      [Math.floor, Math.ceil]
        .map((round) => Number((round(value / step) * step).toFixed(1)))
        .sort((a, b) => Math.abs(a - value) - Math.abs(b - value)),
    );
    if (axis !== "speedKph") return new Set([plain, ...rounded]);
    const [fromKph, toKph] = this.region.speedsKph;
    return new Set(rounded.filter((kph) => kph >= fromKph - 1 && kph <= toKph + 1));
  }

  private async adopt(point: Point): Promise<boolean> {
    if (!encounterAt(point)) return false;
    this.neededFailures ??= Math.max(1, KEPT_SHARE * (await this.failingRuns(this.point)).length);
    const failing = await this.failingRuns(point);
    const { severity } = HAZARDS[this.region.hazard];
    const asHard = failing.some((run) => severity(run) >= KEPT_SEVERITY * severityOf(this.region));
    if (failing.length < this.neededFailures || !asHard) return false;
    this.point = point;
    this.seed = failing[0].seed;
    return true;
  }

  /** Always over the same seeds, starting with the one that the example failed on. */
  private async failingRuns(point: Point): Promise<Run[]> {
    const { hazard, example } = this.region;
    const [runs] = await this.runner.each([{ point, seed: example.seed }], this.seeds);
    return runs.filter(HAZARDS[hazard].fails);
  }
}
