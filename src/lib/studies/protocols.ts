import type { BenchSpec } from "../evaluate/bench.js";
import { tallyInStages, type Pool, type Stage } from "../evaluate/grid.js";
import { PROTOCOLS } from "../protocols/catalogue.js";
import { controlsOf } from "../protocols/controls.js";
import {
  isUnjudged,
  protocolResult,
  type CellResult,
  type ProtocolResult,
} from "../protocols/protocol-result.js";
import { controlRow, protocolSuite, type ProtocolSuite } from "../protocols/protocol-suite.js";
import { describeWhyFailed } from "../report/causes.js";
import { count, fixed, plural, sentenceList } from "../report/format.js";
import { describeAllowances } from "../report/protocol-report.js";
import { PRESET_NAMES, type Preset } from "../sim/sensors/settings.js";
import { DEFAULT_CONFIDENCE, wilsonInterval } from "../statistics/wilson.js";
import { inBrief, isClearMiss, standingOf, type Answer, type Standing } from "./standing.js";

/** No sample can prove that a cell never fails. It gets a tick once its rate is shown to be under this. */
export const MAX_CELL_FAILURE_RATE = 0.05;

export interface SampledProtocol extends ProtocolResult {
  protocol: string;
  arbiter: string;
  preset?: Preset;
  isOfPeople?: boolean;
  /** Of each cell. A control cell has a number of its own. */
  trials: number;
}

/** No arbiter wins every cell with people, so up to this share may fail and the rest be run on. */
const LOST_PEOPLE_SHARE = 0.2;

/** A protocol gets its later stages only if it is not yet plainly failed. */
export async function measureProtocols(
  pool: Pool,
  spec: BenchSpec,
  {
    seed,
    cells,
    controls,
  }: { seed: number; cells: (count: number) => number[]; controls: number[] },
): Promise<Omit<SampledProtocol, "arbiter">[]> {
  // The cells with people have road sensors of their own.
  const protocols = PROTOCOLS.filter(({ isOfPeople }) => !isOfPeople || spec.preset !== "road");
  const suites = protocols.map(protocolSuite);
  // The protocols share their control cells. Each gets more runs until it is shown to be met.
  const controlRows = await Promise.all(
    [...new Set(protocols.flatMap(controlsOf))].map(async (cell) => {
      const suite = { scenarios: [cell], rows: [controlRow(cell)] };
      const isOpen = ({ tally }: Stage): boolean => standingOf(tally.judge().rows) !== "met";
      const { tally } = await tallyInStages(pool, spec, suite, { seed, stages: controls }, isOpen);
      return tally.judge().rows[0];
    }),
  );

  async function measure(suite: ProtocolSuite): Promise<Omit<SampledProtocol, "arbiter">> {
    const { name, isOfPeople } = suite.protocol;
    const own = controlRows.filter(({ id }) => suite.ours.some((row) => row.id === id));
    const controlsHold = standingOf(own) !== "missed";
    const mayMiss = isOfPeople ? LOST_PEOPLE_SHARE * suite.deciding.length : 0;
    const { trials, tally } = await tallyInStages(
      pool,
      spec,
      { ...suite, scenarios: suite.cells.map(({ scenario }) => scenario) },
      { seed, stages: cells(suite.cells.length) },
      ({ tally }) =>
        controlsHold &&
        tally.judge(undefined, suite.deciding).rows.filter(isClearMiss).length <= mayMiss,
    );
    const { passed, rows, ...result } = protocolResult(suite, tally, spec.preset);
    return {
      protocol: name,
      isOfPeople,
      preset: spec.preset,
      trials,
      passed: passed && controlsHold,
      ...result,
      partial: own.some(isUnjudged) || result.notApplicable.length > 0,
      rows: rows.map((row) => inBrief(controlRows.find(({ id }) => id === row.id) ?? row)),
    };
  }

  return Promise.all(suites.map(measure));
}

export function cellStanding({ passed, trials }: CellResult): Standing {
  if (!passed) return "missed";
  return wilsonInterval(0, trials, DEFAULT_CONFIDENCE).upper <= MAX_CELL_FAILURE_RATE
    ? "met"
    : "unsure";
}

export function protocolStanding({ passed, cells, rows }: ProtocolResult): Standing {
  if (!passed) return "missed";
  return cells.some((cell) => cellStanding(cell) === "unsure") ? "unsure" : standingOf(rows);
}

/** The hardest impact that fails a cell; or else the most failures; or else the least gap left. */
export function worstCellOf(cells: readonly CellResult[]): CellResult {
  const failing = cells.filter(({ passed }) => !passed);
  const gapM = ({ contacts, leastGapM }: CellResult): number =>
    contacts > 0 ? Infinity : leastGapM;
  const share = ({ failures, trials }: CellResult): number => failures / trials;
  return failing.length > 0
    ? failing.toSorted((a, b) => b.worstImpactKph - a.worstImpactKph || share(b) - share(a))[0]
    : cells.toSorted((a, b) => gapM(a) - gapM(b) || 0)[0];
}

export function describeCellOutcome(cell: CellResult): string {
  const { failures, trials, contacts, worstImpactKph, leastGapM } = cell;
  const share = `${count(failures)} of ${plural(trials, "run")}`;
  if (failures === 0)
    return `none of ${plural(trials, "run")} fails, and the least gap is ${fixed(leastGapM, 2, "m")}`;
  return contacts > 0
    ? `${share} fail, with contact at up to ${fixed(worstImpactKph, 1, "km/h")} (${describeWhyFailed(cell)})`
    : `${share} break the protocol's rule, though with no contact`;
}

/** The presets that these results were reached with. */
export const sensorsIn = (results: readonly ProtocolResult[]): string =>
  PRESET_NAMES.filter((preset) =>
    results.some(({ cells }) => cells.some(({ sensors }) => sensors === preset)),
  ).join(" and ");

/** As in "passes a and b, and fails c". */
function describeStandings(results: readonly SampledProtocol[]): string {
  const verbs = { met: "passes", unsure: "is too close to call in", missed: "fails" };
  const parts = Object.entries(verbs).flatMap(([standing, verb]) => {
    const names = results.flatMap((result) =>
      protocolStanding(result) === standing
        ? result.protocol + (result.partial ? " (in part)" : "")
        : [],
    );
    const all =
      names.length === results.length &&
      (standing === "missed" || !results.some(({ partial }) => partial));
    return names.length > 0
      ? `${verb} ${all ? `all ${names.length} protocols` : sentenceList(names)}`
      : [];
  });
  return parts.join(", and ");
}

/** One arbiter, over every protocol: for people, and for cars with the cells' own sensors and with road ones if tried. */
export function describeProtocols(results: readonly SampledProtocol[]): Answer {
  const [own, road] = [undefined, "road"].map((preset) =>
    results.filter((result) => result.preset === preset && !result.isOfPeople),
  );
  const people = results.filter(({ isOfPeople }) => isOfPeople);
  const cells = people.flatMap(({ cells }) => cells);
  const clean = cells.filter(({ passed }) => passed).length;
  const absent = own.flatMap(({ notApplicable }) => notApplicable).length;
  return [
    `Car to car, ${own[0].arbiter} ${describeStandings(own)}. With pedestrians and cyclists it ${describeStandings(people)}: ${clean} of their ${cells.length} cells have no failing run.`,
    road.length > 0 && `With road sensors in every car-to-car cell, it ${describeStandings(road)}.`,
    absent > 0 && `Not applicable to it: ${plural(absent, "cell")}.`,
  ];
}

/** Why one protocol is passed or not. */
export function describeProtocol(result: SampledProtocol): string {
  const { cells, rows, trials } = result;
  const failing = cells.filter(({ passed }) => !passed).length;
  const checks = (standing: Standing, lead: string): string[] =>
    rows.flatMap((row) => (standingOf([row]) === standing ? `${lead}: “${row.title}”.` : []));
  return [
    `${failing || "None"} of ${plural(cells.length, "cell")} had a failing run, in ${plural(trials, "run")} each.`,
    ...describeAllowances(result).map((sentence) => `${sentence}.`),
    ...checks("missed", "Missed"),
    ...checks("unsure", "Too few runs to confirm"),
  ].join(" ");
}
