import { Random } from "../sim/random.js";
import { Archive, type Niche } from "./archive.js";
import { cover, pointOf, rangeOf, type Domain } from "./domain.js";
import { encounterAt, type Point } from "./kinds.js";
import type { CandidateRunner } from "./candidate-runner.js";

/** Runs between looks at the results. It is fixed, so that no finding depends on the workers. */
const GENERATION_RUNS = 2000;
/** Low seeds are kept for confirming, and high ones leave room for a block after each. */
const SEEDS = { min: 1_000_000, max: 2_000_000_000 };
/** A step's SD as a share of each axis. Each step picks one. */
const STEP_SHARES = [0.01, 0.04, 0.15];

/** Covers a domain, and climbs towards failure from the nearest misses. */
export class Explorer {
  readonly archive = new Archive();
  readonly runs = { covering: 0, climbing: 0 };

  private readonly random: Random;
  private readonly points: Generator<Point, never>;

  constructor(
    private readonly runner: CandidateRunner,
    private readonly domain: Domain,
    seed: number,
  ) {
    this.random = new Random(seed, "search");
    this.points = cover(domain, this.random);
  }

  cover(runs: number): Promise<void> {
    return this.spend("covering", runs, () => () => this.points.next().value);
  }

  climb(runs: number): Promise<void> {
    return this.spend("climbing", runs, () => {
      // A failure is climbed from as well: a neighbour may fail on every seed where it fails on one.
      const starts = [...this.archive.niches.values()].flatMap(
        (niche: Niche) => niche.worst.at(0) ?? niche.nearest ?? [],
      );
      if (starts.length === 0) return () => this.points.next().value;
      return () => this.stepFrom(starts[this.random.integer(0, starts.length - 1)].point);
    });
  }

  private async spend(
    phase: keyof Explorer["runs"],
    runs: number,
    source: () => () => Point,
  ): Promise<void> {
    for (let left = Math.floor(runs); left > 0; left -= GENERATION_RUNS) {
      const next = source();
      const probes = Array.from({ length: Math.min(left, GENERATION_RUNS) }, () => ({
        point: next(),
        seed: this.random.integer(SEEDS.min, SEEDS.max),
      }));
      for (const tried of await this.runner.once(probes))
        this.archive.add(tried, phase === "covering");
      this.runs[phase] += probes.length;
    }
  }

  private stepFrom(start: Point): Point {
    const { random, domain } = this;
    const share = STEP_SHARES[random.integer(0, STEP_SHARES.length - 1)];
    const point = pointOf(domain, start.kind, (axis) => {
      const [min, max] = rangeOf(domain, axis);
      return (
        start.values[axis] + (random.uniform() < 0.6 ? share * (max - min) * random.normal() : 0)
      );
    });
    return encounterAt(point) ? { ...point, fault: start.fault } : start;
  }
}
