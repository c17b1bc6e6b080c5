import { builtIn, BUILT_IN, guardianWith } from "../lib/arbiters/built-in.js";
import type { ArbiterFactory } from "../lib/arbiters/factory.js";
import { benchFor, type Bench } from "../lib/evaluate/bench.js";
import type { Settings } from "../lib/files/settings-file.js";
import { InputError, quoted } from "../lib/input-error.js";
import { NOISELESS } from "../lib/sim/sensor-settings.js";
import { readText } from "./files.js";
import { commandArbiter } from "./arbiters/command-arbiter.js";
import { importArbiter } from "./arbiters/import-arbiter.js";

export interface BenchOptions {
  arbiter?: string;
  arbiterCommand?: string;
  arbiterTimeout?: number;
  settings?: string;
  noiseless?: boolean;
}

/** What is under test, as plain data from which any thread can build the same bench. */
export interface BenchSpec {
  name: string;
  options: BenchOptions;
  settings: Settings;
}

export async function specOf(given: BenchOptions): Promise<BenchSpec> {
  const { arbiter, arbiterCommand, arbiterTimeout, noiseless } = given;
  const name = arbiterCommand ?? arbiter ?? "guardian";
  const settings = given.settings === undefined ? {} : await readSettings(given.settings);
  if (noiseless) settings.sensors = { ...settings.sensors, ...NOISELESS };
  if (Object.keys(settings.arbiter ?? {}).length > 0 && (name !== "guardian" || arbiterCommand)) {
    throw new InputError(`${given.settings} has an "arbiter" part, but ${name} takes no settings`);
  }
  if (arbiterTimeout !== undefined && arbiterCommand === undefined) {
    throw new InputError("--arbiter-timeout goes with --arbiter-command");
  }
  if (arbiterCommand?.trim() === "") throw new InputError("--arbiter-command is empty");
  const options = { arbiter, arbiterCommand, arbiterTimeout, settings: given.settings, noiseless };
  return { name, options, settings };
}

export const needsEgo = ({ name, options }: BenchSpec): boolean =>
  options.arbiterCommand === undefined && builtIn(name)?.needsEgo === true;

/** The bench for a spec. `close` ends the arbiter's process, if it has one. */
export async function openBench(spec: BenchSpec): Promise<Bench & { close(): void }> {
  const { arbiterCommand, arbiterTimeout } = spec.options;
  if (arbiterCommand === undefined) {
    return { ...benchFor(await factoryOf(spec), spec.settings), close() {} };
  }
  const arbiter = commandArbiter(arbiterCommand, arbiterTimeout);
  return { ...benchFor(arbiter, spec.settings), close: () => arbiter.close() };
}

export async function withBench<Result>(
  spec: BenchSpec,
  use: (bench: Bench) => Result | Promise<Result>,
): Promise<Result> {
  const bench = await openBench(spec);
  try {
    return await use(bench);
  } finally {
    bench.close();
  }
}

async function readSettings(file: string): Promise<Settings> {
  const { parseSettings } = await import("../lib/files/settings-file.js");
  return parseSettings(file, await readText(file));
}

async function factoryOf({ name, settings }: BenchSpec): Promise<ArbiterFactory> {
  if (name === "guardian") return guardianWith(settings.arbiter);
  if (/\.[cm]?[jt]s$/i.test(name)) return importArbiter(name);
  const factory = builtIn(name);
  if (factory) return factory;
  const names = BUILT_IN.map((known) => known.name).join(", ");
  throw new InputError(
    `unknown arbiter ${quoted(name)}; choose from ${names}, or a .ts or .js file, or run a program with --arbiter-command`,
  );
}
