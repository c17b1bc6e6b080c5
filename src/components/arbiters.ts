import { didYouMean } from "../lib/did-you-mean.js";
import { builtIn, BUILT_IN } from "../lib/arbiters/built-in.js";
import type { ArbiterFactory } from "../lib/arbiters/factory.js";
import { userArbiter } from "../lib/arbiters/user-arbiter.js";
import { InputError, quoted } from "../lib/input-error.js";

/** The user's own arbiter, bundled by its loader. The code is null if it needs Node. */
export interface ArbiterSource {
  name: string;
  code: string | null;
}

export const arbiterNames = (own: ArbiterSource | null): string[] =>
  [...BUILT_IN, own ?? []].flat().map(({ name }) => name);

export async function factoryNamed(
  name: string,
  own: ArbiterSource | null,
): Promise<ArbiterFactory> {
  if (name === own?.name) return importArbiter(own);
  const factory = builtIn(name);
  if (factory) return factory;
  throw new InputError(
    `unknown arbiter ${quoted(name)}; choose from ${arbiterNames(own).join(", ")}${didYouMean(name, arbiterNames(own))}`,
  );
}

async function importArbiter({ name, code }: ArbiterSource): Promise<ArbiterFactory> {
  if (code === null) throw new InputError(`${name} imports something that a browser does not have`);
  const url = URL.createObjectURL(new Blob([code], { type: "text/javascript" }));
  try {
    const module = (await import(url)) as { default?: unknown; parameters?: unknown };
    return userArbiter(name, module.default, module.parameters);
  } finally {
    URL.revokeObjectURL(url);
  }
}
