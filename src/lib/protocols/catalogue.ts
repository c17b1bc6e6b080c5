import { didYouMean } from "../did-you-mean.js";
import {
  acceptanceSuite,
  FAULTS_SUITE,
  INPUTS_SUITE,
  PEOPLE_SUITE,
  ROAD_SUITE,
  STREET_SUITE,
} from "../evaluate/rows.js";
import type { Suite } from "../evaluate/verdicts/suite.js";
import { InputError, quoted } from "../input-error.js";
import type { Scenario } from "../sim/scenarios/scenario.js";
import { SCENARIOS } from "../sim/scenarios/acceptance.js";
import { CONTROL_CELLS } from "./controls.js";
import { EURO_NCAP_2023, EURO_NCAP_2026 } from "./euro-ncap.js";
import { FMVSS_127 } from "./fmvss.js";
import { EURO_NCAP_2023_VRU, FMVSS_127_PEDESTRIAN, UN_R152_VRU } from "./people.js";
import { protocolSuite } from "./protocol-suite.js";
import { scenarioOf, type Protocol } from "./protocol.js";
import { UN_R152 } from "./un-r152.js";

export const PROTOCOLS: readonly Protocol[] = [
  EURO_NCAP_2023,
  EURO_NCAP_2026,
  FMVSS_127,
  UN_R152,
  EURO_NCAP_2023_VRU,
  FMVSS_127_PEDESTRIAN,
  UN_R152_VRU,
];

/** The runs of each of a table's scenarios, and of each of a protocol's cells, unless a user says. */
export const TABLE_TRIALS = 1000;
export const CELL_TRIALS = 100;

/** The suites that are not protocols. With no plan, `gate` runs them all. */
export const TABLES = {
  acceptance: acceptanceSuite(),
  road: ROAD_SUITE,
  inputs: INPUTS_SUITE,
  faults: FAULTS_SUITE,
  street: STREET_SUITE,
  people: PEOPLE_SUITE,
};

export const SUITE_NAMES = [...Object.keys(TABLES), ...PROTOCOLS.map(({ name }) => name)];

/** One of `SUITE_NAMES`. A protocol's rows here are those that decide its exit code. */
export function suiteNamed(name: string): Suite {
  const protocol = PROTOCOLS.find((candidate) => candidate.name === name);
  if (!protocol) return TABLES[name as keyof typeof TABLES];
  const { scenarios, deciding, ours } = protocolSuite(protocol);
  return { scenarios, rows: [...deciding, ...ours] };
}

/** The tables' scenarios, then every protocol cell as PROTOCOL/CELL. */
export const namedScenarios = (): Scenario[] => [
  ...Object.values(TABLES).flatMap(({ scenarios }) => scenarios),
  ...CONTROL_CELLS,
  ...PROTOCOLS.flatMap((protocol) => protocol.cells.map((cell) => scenarioOf(protocol, cell))),
];

export function scenarioNamed(name: string): Scenario {
  const isIt = (candidate: Scenario): boolean => candidate.name === name;
  const scenario = SCENARIOS.find(isIt) ?? namedScenarios().find(isIt);
  if (scenario) return scenario;
  const names = SCENARIOS.map((known) => known.name).join(", ");
  const hint = didYouMean(
    name,
    namedScenarios().map((known) => known.name),
  );
  throw new InputError(
    `unknown scenario ${quoted(name)}; choose from ${names}, a family such as road/cut-in, a protocol cell such as fmvss-127/stopped-80, or a .json or .xosc file${hint}`,
  );
}
