import { curveFor, describeCurves, injuryRisk, type CurveName } from "../../risk/injury.js";
import { DEFAULT_CONFIDENCE, wilsonInterval, type Interval } from "../../statistics/wilson.js";
import type { Run } from "../runs/run.js";
import { variationOf } from "../runs/variation.js";

/** By one curve. Each risk is the mean over runs. */
export interface InjuryRisk {
  curve: CurveName;
  noSystem: number;
  withArbiter: number;
  /** One less their ratio. Null if there is no risk with no system. */
  reduction: number | null;
}

interface Sums {
  runs: number;
  risks: Partial<Record<CurveName, { noSystem: number; withArbiter: number }>>;
}

/** The weight of a scenario, or undefined to leave it out. */
type WeightOf = (scenario: string) => number | undefined;

/** Adds up each scenario's risk of injury, with the arbiter and with no system. */
export class InjuryTally {
  private readonly sums = new Map<string, Sums>();

  add(run: Run): void {
    const {
      finish,
      contactClass,
      impactKph = 0,
      noSystemContactClass,
      noSystemImpactKph = 0,
    } = run;
    if (finish === undefined) return;
    const scenario = variationOf(run.scenario);
    const sums = this.sums.get(scenario) ?? { runs: 0, risks: {} };
    if (sums.runs++ === 0) this.sums.set(scenario, sums);
    const sumsOf = (curve: CurveName): { noSystem: number; withArbiter: number } =>
      (sums.risks[curve] ??= { noSystem: 0, withArbiter: 0 });
    if (contactClass)
      sumsOf(curveFor(contactClass)).withArbiter += injuryRisk(curveFor(contactClass), impactKph);
    if (!noSystemContactClass) return;
    const curve = curveFor(noSystemContactClass);
    const risk = injuryRisk(curve, noSystemImpactKph);
    sumsOf(curve).noSystem += risk;
    // It has not shown that it avoids anything.
    if (finish === "timeout") sumsOf(curve).withArbiter += risk;
  }

  /** The scenarios in which a pedestrian or a cyclist is at risk. */
  get withPeople(): string[] {
    return [...this.sums].flatMap(([scenario, { risks }]) =>
      risks.pedestrian || risks.cyclist ? scenario : [],
    );
  }

  /** For each curve that a contact falls under. */
  risksOver(weightOf: WeightOf): InjuryRisk[] {
    const weighted = this.weighted(weightOf);
    const total = (part: (sums: Sums) => number | undefined): number =>
      weighted.reduce((sum, { sums, weight }) => sum + weight * (part(sums) ?? 0), 0);
    const curves = new Set(weighted.flatMap(({ sums }) => Object.keys(sums.risks) as CurveName[]));
    return [...curves].map((curve) => {
      const [noSystem, withArbiter] = (["noSystem", "withArbiter"] as const).map(
        (side) => total(({ risks }) => risks[curve]?.[side]) / total(({ runs }) => runs),
      );
      return {
        curve,
        noSystem,
        withArbiter,
        reduction: noSystem > 0 ? 1 - withArbiter / noSystem : null,
      };
    });
  }

  /** 95% Wilson, at Kish's effective number of scenarios, where each weighs as much as its risk with no system. */
  reductionInterval({ curve, reduction }: InjuryRisk, weightOf: WeightOf): Interval {
    const shares = this.weighted(weightOf).map(
      ({ sums, weight }) => weight * (sums.risks[curve]?.noSystem ?? 0),
    );
    const total = (power: number): number => shares.reduce((sum, share) => sum + share ** power, 0);
    return wilsonInterval(
      Math.max(0, reduction ?? 0),
      total(1) ** 2 / total(2),
      DEFAULT_CONFIDENCE,
    );
  }

  private weighted(weightOf: WeightOf): { sums: Sums; weight: number }[] {
    return [...this.sums].flatMap(([scenario, sums]) => {
      const weight = weightOf(scenario);
      return weight === undefined ? [] : { sums, weight };
    });
  }
}

export interface InjuryResults {
  injuryRisks: (InjuryRisk & { name: string })[];
  injuryAssumptions: string[];
}

/** For named groups of scenarios, in which each run counts alike. */
export function injuryResults(
  tally: InjuryTally,
  groups: readonly (readonly [name: string, scenarios: readonly string[]])[],
): InjuryResults {
  const injuryRisks = groups.flatMap(([name, scenarios]) =>
    tally
      .risksOver((scenario) => (scenarios.includes(scenario) ? 1 : undefined))
      .map((risk) => ({ name, ...risk })),
  );
  return { injuryRisks, injuryAssumptions: describeCurves(injuryRisks.map(({ curve }) => curve)) };
}
