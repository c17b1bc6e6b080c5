import type { Explanation } from "../guardian/explain.js";
import type { SettingTable } from "../guardian/setting-table.js";
import type { Answer, Arbiter } from "../guardian/types.js";
import { InputError } from "../input-error.js";

export interface ExplainingArbiter extends Arbiter<Answer> {
  explain?(): Explanation | undefined;
}

/** The `arbiter` part of the settings. */
export type ArbiterParameters = Readonly<Record<string, number | string | boolean>>;

/** Makes a fresh arbiter for each run. */
export interface ArbiterFactory {
  name: string;
  /** In a replay the car ignores Brake, which a rule that waits for a stop has to know. */
  create(mode?: "replay"): ExplainingArbiter;
  /** For an arbiter that can crash, and so cannot say afterwards which run it was in. */
  beforeRun?(runName: string): void;
  /** Where they are declared. */
  parameters?: SettingTable;
  /** The same arbiter with other parameters. Throws a RangeError that names a bad one. */
  tuned?(parameters: ArbiterParameters): ArbiterFactory;
  /** A user's module, handed this very object, so that what it reads can be watched. */
  handed?(parameters: ArbiterParameters): ArbiterFactory;
}

export function withParameters(
  factory: ArbiterFactory,
  parameters: ArbiterParameters = {},
): ArbiterFactory {
  const names = Object.keys(parameters);
  if (names.length === 0) return factory;
  if (!factory.tuned) {
    throw new InputError(`${factory.name} takes no settings, but is given ${names.join(", ")}`);
  }
  try {
    return factory.tuned(parameters);
  } catch (error) {
    throw error instanceof RangeError ? new InputError(`${factory.name}: ${error.message}`) : error;
  }
}
