import { groups } from "d3";
import { BASELINES } from "../../../src/lib/arbiters/baselines.js";
import type { RowResult } from "../../../src/lib/evaluate/verdicts/suite-tally.js";
import { PROTOCOLS } from "../../../src/lib/protocols/catalogue.js";
import type { CellResult } from "../../../src/lib/protocols/protocol-result.js";
import { whyFailed } from "../../../src/lib/report/causes.js";
import {
  capitalised,
  count,
  fixed,
  formatInterval,
  formatMeasured,
  formatTarget,
  percent,
} from "../../../src/lib/report/format.js";
import type { MetricsResult } from "../../../src/lib/report/metrics-report.js";
import { describeNoContact, type ProtocolOutput } from "../../../src/lib/report/protocol-report.js";
import {
  FAULT_ENCOUNTERS,
  FAULT_FAMILIES,
  type FaultFamily,
} from "../../../src/lib/sim/scenarios/fault-families.js";
import { DEFAULT_CONFIDENCE, wilsonInterval } from "../../../src/lib/statistics/wilson.js";
import { resultOf } from "../compiled.js";

export const ARBITERS = ["guardian", ...BASELINES.map(({ name }) => name)];

export const sum = <Item>(items: readonly Item[], valueOf: (item: Item) => number): number =>
  items.reduce((total, item) => total + valueOf(item), 0);

const outOf = (part: number, whole: number): string => `${count(part)} of ${count(whole)}`;
const isMet = ({ status }: RowResult): boolean => status === "met";

const hasNoFailure = (row: RowResult): boolean =>
  isMet(row) && row.target.unit === "share" && row.worst?.failures === 0;

/** Unless it is to be whole, the rows with no failed run share a line. */
function rowsOf(options: string, isWhole = false): string[][] {
  const { rows, trials } = resultOf<MetricsResult>(`metrics ${options}`);
  const clean = isWhole ? [] : rows.filter(hasNoFailure);
  const lines = rows.flatMap((row) => {
    const { title, worst, target, status } = row;
    if (!worst || clean.includes(row)) return [];
    const { unit } = target;
    const figures = [formatMeasured(worst, unit), formatInterval(worst.interval, unit)];
    return [[title, ...figures, formatTarget(target), status]];
  });
  const rest = [
    `${lines.length > 0 ? "The other" : "All"} ${clean.length} rows: runs that fail`,
    `0% (0/${count(trials)})`,
    formatInterval(wilsonInterval(0, trials, DEFAULT_CONFIDENCE), "share"),
    "",
    "met",
  ];
  return [
    ["Row", "Measured", "95% interval", "Target", "Result"],
    ...lines,
    ...(clean.length > 0 ? [rest] : []),
  ];
}

function protocolRow(name: string, preset: "default" | "road"): string[] {
  const command = `protocol ${name} --trials 200${preset === "road" ? " --sensors road" : ""}`;
  const { cells, rows, passed } = resultOf<ProtocolOutput>(command);
  const contacts = sum(cells, (cell) => cell.contacts);
  const runs = sum(cells, (cell) => cell.trials);
  const ours = rows.filter(({ kind }) => kind === "guard");
  return [
    `\`${name}\``,
    preset,
    outOf(cells.filter((cell) => cell.passed).length, cells.length),
    `${outOf(contacts, runs)} (${percent(contacts / runs)})`,
    // JSON has the gap of a cell with nothing in the way as "Infinity".
    fixed(Math.min(...cells.map(({ leastGapM }) => Number(leastGapM))), 2, "m"),
    outOf(ours.filter(isMet).length, ours.length),
    passed ? "passes" : "fails",
  ];
}

/** A line for each test of the protocols with people, after one for its protocol. */
function peopleTests(name: string): string[][] {
  const { cells, tests = [], passed } = resultOf<ProtocolOutput>(`protocol ${name} --trials 200`);
  const clean = (some: CellResult[]): string =>
    outOf(some.filter((cell) => cell.passed).length, some.length);
  const rows = tests.map((one) => {
    const own = cells.filter(({ test }) => test === one.test);
    const failed = groups(
      own.flatMap((cell) => whyFailed(cell).map((one) => ({ ...one, speedKph: cell.speedKph }))),
      ({ why }) => why,
    ).map(
      ([why, alike]) =>
        `${capitalised(why)}: ${alike.map(({ speedKph, runs }) => `${speedKph} (${runs})`).join(", ")}`,
    );
    return [one.test, clean(own), describeNoContact(one), failed.join(". ")];
  });
  return [
    [`**\`${name}\`** ${passed ? "passes" : "fails"}`, `**${clean(cells)}**`, "", ""],
    ...rows,
  ];
}

function rowsMet(arbiter: string, suite: string): string {
  const { rows } = resultOf<MetricsResult>(`metrics --arbiter ${arbiter} --suite ${suite}`);
  return outOf(rows.filter(isMet).length, rows.filter(({ worst }) => worst).length);
}

/** The runs that go wrong, with a line for each fault and a column for each encounter. */
function faultMatrix(): string[][] {
  const { rows, unjudged = [] } = resultOf<MetricsResult>("metrics --suite faults");
  const wrongIn = ({ name }: FaultFamily): string => {
    const row = [...rows, ...unjudged].find(({ worst }) => worst?.scenario === name) as RowResult;
    const note = unjudged.includes(row) ? " (not judged)" : isMet(row) ? "" : " (missed)";
    return `${row.worst?.failures}${note}`;
  };
  const faults = groups(FAULT_FAMILIES, ({ sensor, kind }) => `\`${sensor}:${kind}\``);
  return [
    ["Fault", ...Object.keys(FAULT_ENCOUNTERS).map(capitalised)],
    ...faults.map(([fault, families]) => [fault, ...families.map(wrongIn)]),
  ];
}

export const SIMULATED_TABLES = {
  injuries: () => [
    ["Family", "Curve", "Risk a run, no system", "With guardian"],
    ...resultOf<MetricsResult>("metrics --suite people").injuryRisks.map(
      ({ name, curve, noSystem, withArbiter }) => [
        `\`${name}\``,
        curve,
        percent(noSystem),
        percent(withArbiter),
      ],
    ),
  ],
  road: () => rowsOf("--suite road"),
  inputs: () => rowsOf("--suite inputs"),
  faults: faultMatrix,
  street: () => rowsOf("--suite street"),
  people: () => rowsOf("--suite people"),
  acceptance: () => rowsOf("--trials 5000", true),
  rare: () => rowsOf("--trials 1000000 --scenario empty-road,constant-lead,hard-braking"),
  protocols: () => [
    ["Protocol", "Sensors", "Cells passed", "Contacts", "Least gap", "Our checks met", "Result"],
    ...PROTOCOLS.flatMap(({ name, isOfPeople }) =>
      isOfPeople ? [] : [protocolRow(name, "default"), protocolRow(name, "road")],
    ),
  ],
  "people-protocols": () => [
    ["Test", "Clean cells", "No contact", "Failed cells: km/h (runs of 200)"],
    ...PROTOCOLS.flatMap(({ name, isOfPeople }) => (isOfPeople ? peopleTests(name) : [])),
  ],
  baselines: () => [
    ["Arbiter", "Acceptance rows met", "Road rows met"],
    ...ARBITERS.map((name) => [`\`${name}\``, rowsMet(name, "acceptance"), rowsMet(name, "road")]),
  ],
};
