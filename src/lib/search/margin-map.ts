import type { BenchSpec } from "../evaluate/bench.js";
import type { Pool } from "../evaluate/grid.js";
import type { Sampling } from "../evaluate/runs/plan.js";
import type { Run } from "../evaluate/runs/run.js";
import type { ScenarioFile } from "../files/scenario-file.js";
import { AXES, PLAIN, type AxisName, type Values } from "./axes.js";
import { pointOf, WHOLE_DOMAIN } from "./domain.js";
import { scenarioFileAt } from "./finding.js";
import { encounterAt, type KindName, type Point } from "./kinds.js";
import { HAZARDS, CandidateRunner } from "./candidate-runner.js";

export interface MapOptions extends Sampling {
  kind: KindName;
  /** Two of the kind's axes. */
  x: AxisName;
  y: AxisName;
  columns: number;
  rows: number;
  /** For the other axes, in place of their plain values. */
  held?: Partial<Values>;
}

export interface MapCell {
  /** At the middle of the cell. */
  point: Point;
  x: [from: number, to: number];
  y: [from: number, to: number];
  /** `none`: a car that never brakes touches nothing. */
  threat: "avoidable" | "unavoidable" | "none";
  /** The least over its runs: null when one of them never braked, or there is no last chance. */
  marginS: number | null;
  contacts: number;
  /** Runs that were still closing when time ran out. */
  timeouts: number;
  earlyBrakes: number;
  /** The contact with the least margin; failing that a timeout, the earliest early Brake, or the least margin. */
  worstSeed: number;
}

function slicesOf(axis: AxisName, count: number): [number, number][] {
  const { min, max } = AXES[axis];
  const edge = (index: number): number => min + ((max - min) * index) / count;
  return Array.from({ length: count }, (_, index) => [edge(index), edge(index + 1)]);
}

/** Least margin first, and a run with no Brake before any. Among equals, the harder impact is first. */
const byMargin = (a: Run, b: Run): number =>
  (a.marginS ?? -Number.MAX_VALUE) - (b.marginS ?? -Number.MAX_VALUE) ||
  (b.impactKph ?? 0) - (a.impactKph ?? 0);

/** The margin over two axes of one kind of encounter. Cells that make no sense are left out. */
export async function marginMap(
  pool: Pool,
  spec: BenchSpec,
  options: MapOptions,
): Promise<MapCell[]> {
  const { kind, columns, rows, held, seed, trials } = options;
  const cells = slicesOf(options.y, rows)
    .flatMap((y) =>
      slicesOf(options.x, columns).map((x) => {
        const values = {
          ...PLAIN,
          ...held,
          [options.x]: (x[0] + x[1]) / 2,
          [options.y]: (y[0] + y[1]) / 2,
        };
        return { x, y, point: pointOf(WHOLE_DOMAIN, kind, (axis) => values[axis]) };
      }),
    )
    .filter(({ point }) => encounterAt(point));
  const runs = await new CandidateRunner(pool, spec).each(
    cells.map(({ point }) => ({ point, seed })),
    trials,
  );
  return cells.map((cell, index) => {
    const leastMarginFirst = runs[index].toSorted(byMargin);
    const [least] = leastMarginFirst;
    const contacts = leastMarginFirst.filter(({ finish }) => finish === "contact");
    const timeouts = leastMarginFirst.filter(({ finish }) => finish === "timeout");
    const early = leastMarginFirst.filter(HAZARDS["early-brake"].fails);
    return {
      ...cell,
      threat: least.avoidable === null ? "none" : least.avoidable ? "avoidable" : "unavoidable",
      marginS: least.marginS ?? null,
      contacts: contacts.length,
      timeouts: timeouts.length,
      earlyBrakes: early.length,
      worstSeed: (contacts.at(0) ?? timeouts.at(0) ?? early.at(-1) ?? least).seed,
    };
  });
}

/** A file whose runs fail just where the map's did, for either hazard. */
export const cellFile = ({ point, threat }: MapCell, spec: BenchSpec): ScenarioFile => ({
  ...scenarioFileAt(point, spec),
  expect: threat === "unavoidable" ? "no-avoidable-contact" : "timely-brake",
});
