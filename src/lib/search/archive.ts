import { tooLateToBlame } from "../evaluate/verdicts/expectations.js";
import type { Run } from "../evaluate/runs/run.js";
import type { KindName } from "./kinds.js";
import { HAZARD_NAMES, HAZARDS, type Hazard, type Tried } from "./candidate-runner.js";

const BAND_KPH = 5;
const WORST_KEPT = 3;

/** What is known of one hazard, in one kind of encounter with one fault, in one band of own speed. */
export interface Niche {
  hazard: Hazard;
  kind: KindName;
  fault: string | undefined;
  band: number;
  /** Of the evenly spread runs alone, so that their ratio says how much of the niche fails. */
  covered: number;
  coveredFailures: number;
  speedsKph: [from: number, to: number];
  /** The most severe failures, worst first. */
  worst: Tried[];
  /** The run that came nearest to failing without doing so, where climbing starts. */
  nearest: Tried | undefined;
}

/** How far a run was from each hazard, in seconds. Infinite where it gives no hint. */
const SLACK_S: Record<Hazard, (run: Run) => number> = {
  contact: ({ avoidable, marginS, leastGapM = 0 }) =>
    // The margin moves in whole cycles; the gap tells equal ones apart.
    avoidable ? (marginS ?? 0) + leastGapM / 1000 : Infinity,
  "early-brake": ({ avoidable, marginS, warnedS = 0 }) =>
    avoidable
      ? -(marginS ?? -Infinity)
      : avoidable === null && warnedS > 0
        ? -warnedS / 10
        : Infinity,
};

/** The best of every niche, so that neither a common fault nor a near miss crowds out a rare one. */
export class Archive {
  readonly niches = new Map<string, Niche>();
  /** Contacts that nothing could have avoided, for which no arbiter is blamed. */
  unavoidableContacts = 0;
  timeouts = 0;
  /** Over the runs that avoided an avoidable contact. */
  leastMarginS: number | null = null;

  add(tried: Tried, covering: boolean): void {
    const { finish, avoidable, marginS } = tried.run;
    if (tooLateToBlame(tried.run)) this.unavoidableContacts++;
    if (finish === "timeout" && !avoidable) this.timeouts++;
    if (finish !== "contact" && avoidable && typeof marginS === "number") {
      this.leastMarginS = Math.min(this.leastMarginS ?? Infinity, marginS);
    }
    for (const hazard of HAZARD_NAMES) note(this.nicheOf(hazard, tried), tried, covering);
  }

  get failing(): Niche[] {
    return [...this.niches.values()].filter(({ worst }) => worst.length > 0);
  }

  private nicheOf(hazard: Hazard, { point: { kind, values, fault } }: Tried): Niche {
    const band = Math.floor(values.speedKph / BAND_KPH);
    const key = `${hazard} ${kind} ${fault} ${band}`;
    const known = this.niches.get(key);
    if (known) return known;
    const counts = { covered: 0, coveredFailures: 0 };
    const niche: Niche = {
      hazard,
      kind,
      fault,
      band,
      ...counts,
      speedsKph: [Infinity, -Infinity],
      worst: [],
      nearest: undefined,
    };
    this.niches.set(key, niche);
    return niche;
  }
}

function note(niche: Niche, tried: Tried, covering: boolean): void {
  const { fails, severity } = HAZARDS[niche.hazard];
  const slackS = SLACK_S[niche.hazard];
  if (covering) niche.covered++;
  if (!fails(tried.run)) {
    if (slackS(tried.run) < (niche.nearest ? slackS(niche.nearest.run) : Infinity))
      niche.nearest = tried;
    return;
  }
  if (covering) niche.coveredFailures++;
  const { speedKph } = tried.point.values;
  niche.speedsKph = [
    Math.min(niche.speedsKph[0], speedKph),
    Math.max(niche.speedsKph[1], speedKph),
  ];
  niche.worst = [...niche.worst, tried]
    .sort((a, b) => severity(b.run) - severity(a.run))
    .slice(0, WORST_KEPT);
}
