import { builtIn, BUILT_IN, guardianWith } from "../lib/arbiters/built-in.js";
import type { ArbiterFactory } from "../lib/arbiters/factory.js";
import { userArbiter } from "../lib/arbiters/user-arbiter.js";
import type { Settings } from "../lib/evaluate/bench.js";
import { InputError, quoted } from "../lib/input-error.js";

/** The user's own arbiter, bundled by its loader. The code is null if it needs Node. */
export interface ArbiterSource {
  name: string;
  code: string | null;
}

export const arbiterNames = (own: ArbiterSource | null): string[] =>
  [...BUILT_IN, own ?? []].flat().map(({ name }) => name);

/** The "arbiter" part of the settings is guardian's. The others take none. */
export async function factoryNamed(
  name: string,
  own: ArbiterSource | null,
  settings: Settings = {},
): Promise<ArbiterFactory> {
  if (name === "guardian") return guardianWith(settings.arbiter);
  if (name === own?.name) return importArbiter(own);
  const factory = builtIn(name);
  if (factory) return factory;
  throw new InputError(
    `unknown arbiter ${quoted(name)}; choose from ${arbiterNames(own).join(", ")}`,
  );
}

async function importArbiter({ name, code }: ArbiterSource): Promise<ArbiterFactory> {
  if (code === null) throw new InputError(`${name} imports something that a browser does not have`);
  const url = URL.createObjectURL(new Blob([code], { type: "text/javascript" }));
  try {
    return userArbiter(name, ((await import(url)) as { default?: unknown }).default);
  } finally {
    URL.revokeObjectURL(url);
  }
}
