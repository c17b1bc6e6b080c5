import { GuardianArbiter } from "../guardian/guardian.js";
import { resolveGuardianSettings, type GuardianSettings } from "../guardian/settings.js";
import { BASELINES } from "./baselines.js";
import type { ArbiterFactory } from "./factory.js";
import { CONTROLS } from "./controls.js";

/** guardian, with its settings checked once for all the runs to come. */
export function guardianWith(changes?: Partial<GuardianSettings>): ArbiterFactory {
  const settings = resolveGuardianSettings(changes);
  return { name: "guardian", create: () => new GuardianArbiter(settings) };
}

export const BUILT_IN: readonly ArbiterFactory[] = [guardianWith(), ...CONTROLS, ...BASELINES];

export const builtIn = (name: string): ArbiterFactory | undefined =>
  BUILT_IN.find((factory) => factory.name === name);
