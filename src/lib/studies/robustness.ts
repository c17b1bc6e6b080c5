import type { BenchSpec } from "../evaluate/bench.js";
import { tallyInStages, type Pool } from "../evaluate/grid.js";
import { acceptanceSuite } from "../evaluate/rows.js";
import type { AcceptanceTable, RowResult } from "../evaluate/verdicts/suite-tally.js";
import { capitalised, count, plural } from "../report/format.js";
import { inBrief, isClearMiss, missedRows, type Answer } from "./standing.js";
import { STRESSES, type Level, type Stress } from "./stresses.js";

export interface StressResult extends Level, Omit<Stress, "levels"> {
  trials: number;
  table: AcceptanceTable;
}

const UNSTRESSED = { family: "No fault", figure: "no fault", level: "basic sensors", sensors: {} };

/** A row that is missed with no fault at all is not laid to any fault. */
const costOf = (table: AcceptanceTable, unstressed: AcceptanceTable): RowResult[] =>
  missedRows(table).filter(({ id }) => !missedRows(unstressed).some((row) => row.id === id));

/**
 * The table with no fault, and then under each stress, mildest level first. The levels are tried
 * from the strongest down to the first that costs no row, and a clear miss ends a level's runs early.
 */
export async function measureRobustness(
  pool: Pool,
  spec: BenchSpec,
  sampling: { seed: number; stages: readonly number[] },
): Promise<StressResult[]> {
  async function tableUnder(
    stress: Omit<StressResult, "trials" | "table">,
    isOver: (table: AcceptanceTable) => boolean,
  ): Promise<StressResult> {
    const bench = { ...spec, settings: { sensors: stress.sensors } };
    const { trials, tally } = await tallyInStages(
      pool,
      bench,
      acceptanceSuite(),
      sampling,
      (stage) => !isOver(stage.tally.judge()),
    );
    const { rows, ...verdict } = tally.judge();
    const table = { ...verdict, rows: rows.map(inBrief) };
    return { ...stress, trials, table };
  }

  const unstressed = await tableUnder(UNSTRESSED, () => false);
  const cost = (table: AcceptanceTable): RowResult[] => costOf(table, unstressed.table);

  async function descend({ levels, ...names }: Stress): Promise<StressResult[]> {
    const tried: StressResult[] = [];
    for (const level of levels.toReversed()) {
      tried.unshift(
        await tableUnder({ ...names, ...level }, (table) => cost(table).some(isClearMiss)),
      );
      if (cost(tried[0].table).length === 0) break;
    }
    return tried;
  }

  return [unstressed, ...(await Promise.all(STRESSES.map(descend))).flat()];
}

export interface Limit {
  figure: string;
  /** The strongest level that costs no row. Undefined if even the mildest does. */
  tolerated?: StressResult;
  /** The next level up. */
  broken?: StressResult;
  /** The rows that this costs. If its runs ended early, only those that are clearly missed. */
  missed: RowResult[];
  endedEarly: boolean;
  /** Where that level comes in its ladder, from 0. Infinite if no level costs a row. */
  step: number;
  isLoss: boolean;
}

/** Weakest first: the earlier in its ladder that a figure costs a row, and then the more clear misses. */
export function limitsOf([unstressed, ...results]: readonly StressResult[]): Limit[] {
  const limits = STRESSES.map(({ figure, levels }): Limit => {
    const tried = results.filter((result) => result.figure === figure);
    const broken = tried.find(({ table }) => costOf(table, unstressed.table).length > 0);
    const cost = broken ? costOf(broken.table, unstressed.table) : [];
    const endedEarly = !!broken && broken.trials < unstressed.trials;
    return {
      figure,
      tolerated: tried[0] === broken ? undefined : tried[0],
      broken,
      missed: endedEarly ? cost.filter(isClearMiss) : cost,
      endedEarly,
      step: broken ? levels.findIndex(({ level }) => level === broken.level) : Infinity,
      isLoss: levels.length === 1,
    };
  });
  const clear = ({ missed }: Limit): number => missed.filter(isClearMiss).length;
  return limits.sort(
    (a, b) => Number(a.isLoss) - Number(b.isLoss) || a.step - b.step || clear(b) - clear(a),
  );
}

export function describeLimits(arbiter: string, results: readonly StressResult[]): Answer {
  const [{ table, trials }] = results;
  const limits = limitsOf(results);
  const [{ figure, tolerated, broken }] = limits;
  const already = missedRows(table).length;
  const rows = ({ missed, endedEarly }: Limit): string =>
    (endedEarly ? "at least " : "") +
    plural(missed.length, already > 0 ? "more row" : "row") +
    (missed.some(isClearMiss) ? "" : " (by too little to be sure)");
  const level = tolerated
    ? `it tolerates ${tolerated.level} in ${count(tolerated.trials)} runs a scenario, and at ${broken?.level}`
    : `it tolerates only the basic sensors' own level, and already at ${broken?.level}`;
  const weakest = broken
    ? `The weakest point of ${arbiter} is ${figure}: ${level} it misses ${rows(limits[0])}.`
    : `No level of any sensor figure costs ${arbiter} a row, in ${count(trials)} runs a scenario.`;
  const losses = limits
    .filter(({ isLoss }) => isLoss)
    .map((loss) => `the ${loss.figure} costs it ${loss.broken ? rows(loss) : "none"}`);
  const more = [
    capitalised(`${losses.join(", and ")}.`),
    table.partial && "Some rows are not applicable to it, and are not judged.",
  ];
  if (already === 0) return [weakest, ...more];
  return [
    `${arbiter} already misses ${plural(already, "row")} with no fault at all, in ${count(trials)} runs a scenario, so it has no limit to give.`,
    !!broken &&
      `It is hurt soonest by ${figure}, which at ${broken.level} costs ${rows(limits[0])}.`,
    ...more,
  ];
}
