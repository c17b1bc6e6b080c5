import type { BenchSpec } from "../evaluate/bench.js";
import type { Pool } from "../evaluate/grid.js";
import type { AxisName } from "./axes.js";
import { rangeOf, WHOLE_DOMAIN, type Domain, type Range } from "./domain.js";
import { Explorer } from "./explore.js";
import { findingOf, type Finding } from "./finding.js";
import { axesOf, type KindName } from "./kinds.js";
import { regionsOf, sameSpeeds, severityOf, spanOf, type Region } from "./regions.js";
import { MAX_TRIES, Shrinker } from "./shrink.js";
import { CandidateRunner } from "./candidate-runner.js";

export const MIN_BUDGET = 500;
const MAX_FINDINGS = 40;
/** Shares of the budget. The rest goes to shrinking and confirming, or else to more covering. */
const SHARES = { covering: 0.4, climbing: 0.25, screening: 0.06, simplifying: 0.07 };

export interface SearchOptions {
  /** The most runs to make, in all. */
  budget: number;
  seed: number;
  domain?: Domain;
}

export interface SearchResult {
  /** Those that fail most often come first. */
  findings: Finding[];
  /** Regions with failures that the budget did not stretch to. */
  unexamined: Pick<Region, "hazard" | "kinds" | "speedsKph">[];
  runs: Record<"covering" | "climbing" | "examining" | "total", number>;
  covered: {
    kinds: KindName[];
    ranges: Partial<Record<AxisName, Range>>;
    faults?: readonly string[];
  };
  unavoidableContacts: number;
  timeouts: number;
  /** Over the explored runs that avoided an avoidable contact. */
  leastMarginS: number | null;
  /** Of the faults that did not always act. */
  remarks?: string[];
  untestedFaults?: string[];
}

/** Finds avoidable contacts and early Brakes: cover, climb, group, shrink, confirm. */
export async function search(
  pool: Pool,
  spec: BenchSpec,
  options: SearchOptions,
): Promise<SearchResult> {
  const { budget, seed, domain = WHOLE_DOMAIN } = options;
  const runner = new CandidateRunner(pool, spec);
  const explorer = new Explorer(runner, domain, seed);
  const { archive } = explorer;
  await explorer.cover(SHARES.covering * budget);
  await explorer.climb(SHARES.climbing * budget);
  // With nothing to examine yet, most of what is left looks further.
  if (archive.failing.length === 0) await explorer.cover(0.6 * (budget - runner.runs));

  const regions = await regionsOf(archive.failing, runner, SHARES.screening * budget);
  const { findings, unexamined } = await examine(fairly(regions), { runner, spec, domain, budget });

  const { covering, climbing } = explorer.runs;
  const seen = new Set([...archive.niches.values()].map(({ kind }) => kind));
  const kinds = domain.kinds.filter((kind) => seen.has(kind));
  const { unavoidableContacts, timeouts, leastMarginS } = archive;
  const { remarks, untested } = runner.faults;
  return {
    findings: findings.sort((a, b) => b.failureRate - a.failureRate || b.impactKph - a.impactKph),
    unexamined: unexamined.map(({ hazard, kinds, speedsKph }) => ({ hazard, kinds, speedsKph })),
    runs: { covering, climbing, examining: runner.runs - covering - climbing, total: runner.runs },
    covered: {
      kinds,
      ranges: Object.fromEntries(
        kinds.flatMap(axesOf).map((axis) => [axis, rangeOf(domain, axis)]),
      ),
      faults: domain.faults,
    },
    ...{ unavoidableContacts, timeouts, leastMarginS },
    ...(remarks.length > 0 && { remarks }),
    ...(untested.length > 0 && { untestedFaults: untested }),
  };
}

/** Clear failures first, taking each hazard and kind in turn, so that none fills the list. */
function fairly(regions: readonly Region[]): Region[] {
  const ranked = regions.toSorted((a, b) => severityOf(b) - severityOf(a));
  const turnOf = (region: Region): number =>
    ranked
      .filter(
        ({ hazard, kinds, clear }) =>
          hazard === region.hazard && kinds[0] === region.kinds[0] && clear === region.clear,
      )
      .indexOf(region);
  return ranked.toSorted((a, b) => Number(b.clear) - Number(a.clear) || turnOf(a) - turnOf(b));
}

const clamp = (value: number, min: number, max: number): number =>
  Math.min(max, Math.max(min, Math.floor(value)));

async function examine(
  regions: readonly Region[],
  {
    runner,
    spec,
    domain,
    budget,
  }: { runner: CandidateRunner; spec: BenchSpec; domain: Domain; budget: number },
): Promise<{ findings: Finding[]; unexamined: Region[] }> {
  const seeds = {
    shrinking: clamp(budget / 4000, 1, 16),
    confirming: clamp(budget / 200, 10, 300),
  };
  const shrinkers = regions.map((region) => new Shrinker(region, runner, domain, seeds.shrinking));
  const affordable = (runs: number, each: number): number => Math.floor(runs / each);

  const simplifying = Math.min(SHARES.simplifying * budget, (budget - runner.runs) / 4);
  const simplified = shrinkers.slice(
    0,
    affordable(simplifying, (MAX_TRIES.kinds + (domain.faults ? 1 : 0)) * seeds.shrinking),
  );
  await Promise.all(simplified.map((shrinker) => shrinker.simplifyKind(regions)));
  const distinct = folded(shrinkers, (a, b) => !a.region.clear || sameSpeeds(a.region, b.region));

  const costEach = (MAX_TRIES.values + 1) * seeds.shrinking + seeds.confirming + 1;
  const chosen = distinct.slice(
    0,
    clamp(affordable(budget - runner.runs, costEach), 1, MAX_FINDINGS),
  );
  await Promise.all(chosen.map((shrinker) => shrinker.roundValues()));
  const kept = folded(chosen, (a, b) => JSON.stringify(a.point) === JSON.stringify(b.point));

  // Exploring never uses these seeds, and they are the first that `metrics` tries.
  const fresh = await runner.each(
    kept.map(({ point }) => ({ point, seed: 1 })),
    seeds.confirming,
  );
  const known = await runner.once(kept);
  return {
    findings: kept.map(({ region, point }, i) =>
      findingOf(region, point, spec, fresh[i], known[i].run),
    ),
    unexamined: distinct.slice(chosen.length).map(({ region }) => region),
  };
}

/** Folds each into the first before it that has become the same kind of failure, and is `alike`. */
function folded(
  shrinkers: readonly Shrinker[],
  alike: (a: Shrinker, b: Shrinker) => boolean,
): Shrinker[] {
  const kept: Shrinker[] = [];
  for (const next of shrinkers) {
    const { hazard, clear, kinds } = next.region;
    const first = kept.find(
      (one) =>
        one.region.hazard === hazard &&
        one.region.clear === clear &&
        one.point.kind === next.point.kind &&
        one.point.fault === next.point.fault &&
        alike(one, next),
    );
    if (!first) {
      kept.push(next);
      continue;
    }
    first.region.kinds = [...new Set([...first.region.kinds, ...kinds])];
    first.region.speedsKph = spanOf([first.region, next.region]);
  }
  return kept;
}
