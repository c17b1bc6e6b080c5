import { GuardianArbiter } from "../guardian/guardian.js";
import { resolveGuardianSettings, type GuardianSettings } from "../guardian/settings.js";
import { BASELINES } from "./baselines.js";
import type { Contender } from "./contender.js";
import { CONTROLS } from "./controls.js";

/** guardian, with its settings checked once for all the runs to come. */
export function guardianWith(changes?: Partial<GuardianSettings>): Contender {
  const settings = resolveGuardianSettings(changes);
  return { name: "guardian", create: () => new GuardianArbiter(settings) };
}

export const BUILT_IN: readonly Contender[] = [guardianWith(), ...CONTROLS, ...BASELINES];

export const builtIn = (name: string): Contender | undefined =>
  BUILT_IN.find((contender) => contender.name === name);
