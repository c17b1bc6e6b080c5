import { FAULTS_SUITE } from "../evaluate/rows.js";
import type { RowResult, SuiteTally } from "../evaluate/verdicts/suite-tally.js";
import { count, percent, plural } from "../report/format.js";
import { FAULT_FAMILIES, type FaultFamily } from "../sim/scenarios/fault-families.js";
import { standingOf, type Answer, type Standing } from "./standing.js";

/** One fault in one encounter. */
export interface FaultCell {
  family: FaultFamily;
  /** Null where it is not applicable. */
  worst: RowResult["worst"];
  /** Null where it is not judged. */
  standing: Standing | null;
}

export function faultCellsOf(tally: SuiteTally): FaultCell[] {
  const judged = tally.judge().rows;
  const all = [...judged, ...tally.judge(undefined, FAULTS_SUITE.unjudged).rows];
  return FAULT_FAMILIES.map((family) => {
    const row = all.find(({ id }) => id === `scenario:${family.name}`) as RowResult;
    const { worst } = row;
    return { family, worst, standing: worst && judged.includes(row) ? standingOf([row]) : null };
  });
}

const wrongShare = ({ worst }: FaultCell): number => (worst ? worst.failures / worst.runs : 0);

export function faultAnswer(arbiter: string, cells: readonly FaultCell[]): Answer {
  const judged = cells.filter(({ standing }) => standing !== null);
  const [missed, unsure] = (["missed", "unsure"] as const).map(
    (wanted) => judged.filter(({ standing }) => standing === wanted).length,
  );
  const all = plural(judged.length, "cell");
  const [worst] = judged.toSorted((a, b) => wrongShare(b) - wrongShare(a));
  const notApplicable = cells.filter((cell) => !cell.worst).length;
  return [
    missed > 0
      ? `${arbiter} goes wrong too often in ${count(missed)} of ${all}.`
      : unsure > 0
        ? `${arbiter} misses none of ${all}, but ${count(unsure)} would need more runs to be sure of.`
        : `${arbiter} stays within the limit in all ${all}.`,
    wrongShare(worst) > 0 &&
      `The worst of them is ${worst.family.heading}, where ${percent(wrongShare(worst))} of runs go wrong.`,
    ...cells
      .filter((cell) => cell.standing === null && wrongShare(cell) > 0)
      .map(
        (cell) =>
          `In ${cell.family.heading}, which is not judged, ${percent(wrongShare(cell))} do.`,
      ),
    notApplicable > 0 && `${plural(notApplicable, "more cell")} cannot be judged for this arbiter.`,
  ];
}
