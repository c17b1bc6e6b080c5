import { shared, valueOf } from "../lib/tuning/assignments.js";
import type { Sampling } from "../lib/evaluate/runs/plan.js";
import type { Suite } from "../lib/evaluate/verdicts/suite.js";
import { sweepGrid } from "../lib/tuning/sweep-grid.js";
import { InputError } from "../lib/input-error.js";
import { headingOf } from "../lib/report/heading.js";
import type { SweepOutput } from "../lib/report/sweep-report.js";
import { warningsOf } from "../lib/studies/benefit.js";
import { NEIGHBOUR_SUITE, NEIGHBOUR_TRIALS, neighbourAlertsIn } from "../lib/studies/neighbours.js";
import { sweepPoints } from "../lib/studies/sweep.js";
import { specOf, type BenchOptions } from "./bench-options.js";
import { benefitsOf, loadTrips, type TripFiles } from "./benefit.js";
import { tallyAndExportEach } from "./export-runs.js";
import { tallySuite } from "./pool.js";
import { loadSuite, type SuiteOptions } from "./scenarios.js";
import { commandsFor } from "./terminal/commands.js";
import { warn } from "./terminal/print.js";

export interface SweepOptions extends BenchOptions, SuiteOptions, TripFiles, Sampling {
  workers?: number;
  export?: string;
}

/** A suite, the crashes and the drives at every point of a grid, all on the same seeds. */
export async function runSweep(
  options: SweepOptions,
  trialsFor: (suite: Suite) => number,
): Promise<SweepOutput> {
  const { seed, workers } = options;
  if ((options.mapping ?? options.dbc) !== undefined && options.drives === undefined)
    throw new InputError(`${options.dbc ? "--dbc" : "--mapping"} goes with --drives`);
  const { swept, points } = sweepGrid(options.param ?? []);
  const specs = await Promise.all(
    points.map((point) =>
      specOf({ ...options, param: Object.entries(point).map((pair) => pair.join("=")) }),
    ),
  );
  if (new Set(specs.map(({ settings }) => JSON.stringify(settings))).size < specs.length) {
    throw new InputError("two points are the same: a setting or a value is given twice");
  }
  const values = points.map((point) =>
    Object.fromEntries(swept.map((name) => [name, valueOf(point[name])])),
  );
  const suite = await loadSuite(options);
  const trials = trialsFor(suite);
  const trips = await loadTrips(options, seed);

  const suiteTallies = await tallyAndExportEach(specs, suite, { ...options, trials }, values);
  const benefits = await benefitsOf(specs, trips, { seed, trials: 1, workers });
  const passes = await tallySuite(specs, NEIGHBOUR_SUITE, {
    seed,
    trials: NEIGHBOUR_TRIALS,
    workers,
  });

  const warnings = warningsOf(benefits);
  warnings.forEach(warn);

  const which = [
    ...(options.suite === undefined ? [] : ["--suite", options.suite]),
    ...(options.scenario ?? []).flatMap((name) => ["--scenario", name]),
    ...(options.set ?? []).flatMap((assignment) => ["--set", assignment]),
    ...(options.ego === undefined ? [] : ["--ego", options.ego]),
    ...(options.sample === undefined ? [] : ["--sample", String(options.sample)]),
    ...["--trials", String(trials), "--seed", String(seed)],
  ];
  const measured = specs.map(({ flags = [] }, index) => ({
    values: values[index],
    table: suiteTallies[index].judge(),
    ...benefits[index],
    neighbours: neighbourAlertsIn(passes[index]),
    command: commandsFor().line("metrics", ...which, ...flags),
  }));
  const settings = shared(specs.map((spec) => spec.settings));
  return {
    ...headingOf({ ...specs[0], settings }, suite.scenarios, suiteTallies),
    parameters: shared(specs.map(({ origin }) => ({ arbiter: origin?.parameters }))).arbiter,
    ...{ seed, trials, swept, cases: trips.cases },
    crashTable: options.crashes ?? null,
    drives: options.drives ?? null,
    warnings,
    points: sweepPoints(measured),
  };
}
