import type { ArbiterParameters } from "../arbiters/factory.js";
import type { CrashDriver, CrashResult } from "../crashes/crash-suite.js";
import type { DrivingSummary } from "../logs/summary.js";
import type { Block } from "./document.js";
import { count, fixed, formatBound, percent, plural } from "./format.js";
import { describeLabel, describeSeeds, withCaveat, type Heading } from "./heading.js";
import { originBlock } from "./origin.js";
import { BOUND_ASSUMPTION } from "./risk-report.js";

/** Our assumption, which turns a share of passes into a rate. */
export const NEIGHBOUR_PASSES_PER_100_KM = 100;

export interface NeighbourAlerts {
  passes: number;
  warnsPer100Km: number;
  brakesPer100Km: number;
}

export interface SweepPoint {
  values: ArbiterParameters;
  passed: boolean;
  partial: boolean;
  missedRows: string[];
  /** The share of crash cases avoided, by weight, with a robot that brakes after any alert. */
  benefit: number;
  /** Warn and Brake episodes in crash-free driving, and for neighbours. */
  nuisancePer100Km: number;
  /** No other point has as much benefit for less nuisance, or more for as little. */
  frontier: boolean;
  crashes: Record<CrashDriver, Omit<CrashResult, "failures">>;
  driving: DrivingSummary;
  neighbours: NeighbourAlerts;
  /** Gives the point's whole table. */
  command: string;
}

export interface SweepOutput extends Heading {
  seed: number;
  trials: number;
  swept: string[];
  /** Null where the data is generated. */
  crashTable: string | null;
  drives: string | null;
  cases: number;
  /** Why some of the driving could not be judged. */
  warnings: string[];
  points: SweepPoint[];
}

const IDS_SHOWN = 4;

function describeMissed({ missedRows }: SweepPoint): string {
  const more = missedRows.length > IDS_SHOWN ? ", …" : "";
  return missedRows.length === 0
    ? "0"
    : `${missedRows.length}: ${missedRows.slice(0, IDS_SHOWN).join(", ")}${more}`;
}

function document(output: SweepOutput): Block[] {
  const { arbiter, seed, trials, swept, points, crashTable, drives, cases } = output;
  const header = [
    ...swept,
    "Benefit",
    "With no driver",
    "Nuisance",
    "Of it, Brakes",
    "For neighbours",
    "In the drives, under",
    "Frontier",
    "Rows missed",
  ];
  const rows = points.map((point) => [
    ...swept.map((name) => String(point.values[name])),
    percent(point.benefit),
    percent(point.crashes.none.avoided),
    fixed(point.nuisancePer100Km, 1),
    fixed((point.driving.brakesPer100Km ?? 0) + point.neighbours.brakesPer100Km, 1),
    fixed(point.neighbours.warnsPer100Km + point.neighbours.brakesPer100Km, 1),
    [point.driving.warnsPer100KmUpper, point.driving.brakesPer100KmUpper]
      .map((upper) => formatBound(upper ?? Infinity))
      .join(" and "),
    point.frontier ? "*" : "",
    describeMissed(point),
  ]);
  const passing = points.filter(({ passed }) => passed);
  const [best] = points.toSorted(
    (a, b) => a.missedRows.length - b.missedRows.length || Number(b.frontier) - Number(a.frontier),
  );
  const partial = points.some((point) => point.partial)
    ? " The table is partial: some scenarios did not run."
    : "";
  return [
    {
      title: `${arbiter}: ${plural(points.length, "point")}, ${describeSeeds(seed, trials, "scenario")}, ${describeLabel(output)}`,
    },
    originBlock(output),
    { table: [header, ...rows] },
    {
      lines: [
        `Benefit is the share avoided of ${count(cases)} crash cases ${crashTable ? `from ${crashTable}` : "that are generated"}, with a robot that brakes 1.2 s after any alert.`,
        `Nuisance is Warn and Brake episodes per 100 km, over ${fixed(points[0].driving.km, 0, "km")} of ${drives ? `driving from ${drives}` : "generated driving"}.`,
        `It includes the alerts for neighbours in ${points[0].neighbours.passes} passes from the road suite, counted as ${NEIGHBOUR_PASSES_PER_100_KM} passes per 100 km.`,
        `“Under” bounds the drives' own Warns, and their Brakes, per 100 km. ${BOUND_ASSUMPTION}`,
        ...output.warnings.map((warning) => `Warning: ${warning}`),
        ...(crashTable && drives
          ? []
          : [
              "Generated data ranks settings, and is no evidence about roads; --crashes and --drives take your own.",
            ]),
        "A point is on the frontier when no other beats it on one of the two and matches it on the other.",
      ],
    },
    { lines: ["The whole table, at a point that misses fewest rows:"] },
    { commands: [best.command] },
    {
      lines: withCaveat(
        `Points that meet every row: ${passing.length} of ${points.length}.${partial}`,
        output,
      ),
    },
  ];
}

export const SWEEP_REPORT = { document };
