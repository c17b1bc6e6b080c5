import { GuardianArbiter } from "../guardian/guardian.js";
import { GUARDIAN_SETTINGS, resolveGuardianSettings } from "../guardian/settings.js";
import { BASELINES } from "./baselines.js";
import type { ArbiterFactory } from "./factory.js";
import { CONTROLS } from "./controls.js";

/** guardian, with its settings checked once for all the runs to come. */
export function guardianWith(changes?: object): ArbiterFactory {
  const settings = resolveGuardianSettings(changes);
  return {
    name: "guardian",
    parameters: GUARDIAN_SETTINGS,
    tuned: guardianWith,
    create: () => new GuardianArbiter(settings),
  };
}

export const BUILT_IN: readonly ArbiterFactory[] = [guardianWith(), ...CONTROLS, ...BASELINES];

export const builtIn = (name: string): ArbiterFactory | undefined =>
  BUILT_IN.find((factory) => factory.name === name);
