import { InputError, quoted } from "../input-error.js";
import type { Scenario } from "../sim/scenario.js";
import { SCENARIOS } from "../sim/scenarios.js";
import { EURO_NCAP_2023, EURO_NCAP_2026 } from "./euro-ncap.js";
import { FMVSS_127 } from "./fmvss.js";
import { scenarioOf, type Protocol } from "./protocol.js";

export const PROTOCOLS: readonly Protocol[] = [EURO_NCAP_2023, EURO_NCAP_2026, FMVSS_127];

/** The acceptance table's scenarios, then every protocol cell as PROTOCOL/CELL. */
export const NAMED_SCENARIOS: readonly Scenario[] = [
  ...SCENARIOS,
  ...PROTOCOLS.flatMap((protocol) => protocol.cells.map((cell) => scenarioOf(protocol, cell))),
];

export function scenarioNamed(name: string): Scenario {
  const scenario = NAMED_SCENARIOS.find((candidate) => candidate.name === name);
  if (scenario) return scenario;
  const names = SCENARIOS.map((known) => known.name).join(", ");
  throw new InputError(
    `unknown scenario ${quoted(name)}; choose from ${names}, a protocol cell such as fmvss-127/stopped-80, or a .json file`,
  );
}
