import type { Niche } from "./archive.js";
import { KIND_NAMES, type KindName } from "./kinds.js";
import {
  HAZARD_NAMES,
  HAZARDS,
  type Hazard,
  type Tried,
  type CandidateRunner,
} from "./candidate-runner.js";

export const SCREEN_RUNS = 8;
/** Of the screening runs. */
const CLEAR_FAILURES = 6;
/** Neighbouring niches are one failure unless one fails this much more widely, or harder. */
const MAX_SPREAD_RATIO = 8;
const MAX_SEVERITY_RATIO = 2.5;
/** Severities below this are all alike. */
const MILD = 5;

/** Neighbouring speeds at which one kind of encounter fails in one way. */
export interface Region {
  hazard: Hazard;
  /** The kinds that it was seen in. */
  kinds: KindName[];
  speedsKph: readonly [from: number, to: number];
  /** Whether its example fails on most seeds. */
  clear: boolean;
  example: Tried;
}

interface Screened extends Region {
  niche: Niche;
  failures: number;
}

/** Tries each niche's worst failures on more seeds, as far as `maxRuns` allows, and groups them. */
export async function regionsOf(
  niches: readonly Niche[],
  runner: CandidateRunner,
  maxRuns: number,
): Promise<Region[]> {
  const candidates = niches
    .flatMap((niche) => niche.worst.map((example, rank) => ({ niche, example, rank })))
    // The niches that fail least widely come first, since the least is known of them.
    .sort((a, b) => a.rank - b.rank || spreadOf(a.niche) - spreadOf(b.niche))
    .slice(0, Math.max(1, Math.floor(maxRuns / SCREEN_RUNS)));
  const runs = await runner.each(
    candidates.map(({ example }) => example),
    SCREEN_RUNS,
  );
  const best = new Map<Niche, Screened>();
  candidates.forEach(({ niche, example }, index) => {
    const failures = runs[index].filter(HAZARDS[niche.hazard].fails).length;
    if (failures > (best.get(niche)?.failures ?? -1))
      best.set(niche, screened(niche, example, failures));
  });
  // The rest are the commonest failures of all, and go by how widely they failed.
  const all = niches.map(
    (niche) =>
      best.get(niche) ?? screened(niche, niche.worst[0], Math.round(SCREEN_RUNS * spreadOf(niche))),
  );
  return joined(all.sort(byPlace));
}

function screened(niche: Niche, example: Tried, failures: number): Screened {
  const { hazard, kind, speedsKph } = niche;
  const clear = failures >= CLEAR_FAILURES;
  return { hazard, kinds: [kind], speedsKph, clear, example, niche, failures };
}

const spreadOf = ({ covered, coveredFailures }: Niche): number =>
  (coveredFailures + 1) / (covered + 1);

export const severityOf = ({ hazard, example }: Region): number =>
  HAZARDS[hazard].severity(example.run);

function byPlace({ niche: a }: Screened, { niche: b }: Screened): number {
  return (
    HAZARD_NAMES.indexOf(a.hazard) - HAZARD_NAMES.indexOf(b.hazard) ||
    KIND_NAMES.indexOf(a.kind) - KIND_NAMES.indexOf(b.kind) ||
    (a.fault ?? "").localeCompare(b.fault ?? "", "en") ||
    a.band - b.band
  );
}

function joined(screened: readonly Screened[]): Region[] {
  const chains = grouped(screened, continues);
  const regions = chains.map(summarised);
  // Failures on rare seeds turn up here and there by chance, so gaps between them say nothing.
  const scattered = grouped(
    regions.filter(({ clear }) => !clear),
    sameKind,
  ).map(summarised);
  return [...regions.filter(({ clear }) => clear), ...scattered];
}

function grouped(
  sorted: readonly Screened[],
  belongs: (last: Screened, next: Screened) => boolean,
): Screened[][] {
  const groups: Screened[][] = [];
  sorted.forEach((next, index) => {
    if (index > 0 && belongs(sorted[index - 1], next)) groups[groups.length - 1].push(next);
    else groups.push([next]);
  });
  return groups;
}

/** The clearest member, over the speeds of them all. */
function summarised(members: readonly Screened[]): Screened {
  const [clearest] = members.toSorted(
    (a, b) => b.failures - a.failures || severityOf(b) - severityOf(a),
  );
  return { ...clearest, speedsKph: spanOf(members) };
}

const sameKind = (a: Screened, b: Screened): boolean =>
  a.hazard === b.hazard && a.niche.kind === b.niche.kind && a.niche.fault === b.niche.fault;

export const spanOf = (regions: readonly Region[]): Region["speedsKph"] => [
  Math.min(...regions.map(({ speedsKph }) => speedsKph[0])),
  Math.max(...regions.map(({ speedsKph }) => speedsKph[1])),
];

function continues(last: Screened, next: Screened): boolean {
  const alike = (a: number, b: number, ratio: number): boolean => a < ratio * b && b < ratio * a;
  return (
    sameKind(last, next) &&
    next.niche.band <= last.niche.band + 2 &&
    alike(spreadOf(last.niche), spreadOf(next.niche), MAX_SPREAD_RATIO) &&
    alike(severityOf(last) + MILD, severityOf(next) + MILD, MAX_SEVERITY_RATIO)
  );
}

/** Whether two regions cover much the same speeds. */
export function sameSpeeds(a: Region, b: Region): boolean {
  const SLACK_KPH = 3;
  const [from, to] = spanOf([a, b]);
  const sharedKph =
    Math.min(a.speedsKph[1], b.speedsKph[1]) - Math.max(a.speedsKph[0], b.speedsKph[0]);
  return sharedKph + SLACK_KPH >= (to - from + SLACK_KPH) / 2;
}
