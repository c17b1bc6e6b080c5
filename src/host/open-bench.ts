import { builtIn, BUILT_IN } from "../lib/arbiters/built-in.js";
import type { ArbiterFactory } from "../lib/arbiters/factory.js";
import { didYouMean } from "../lib/did-you-mean.js";
import { benchFor, type Bench, type BenchSpec } from "../lib/evaluate/bench.js";
import { InputError, quoted } from "../lib/input-error.js";

const DEFAULT_TIMEOUT_S = 10;

export const isModule = (name: string): boolean => /\.[cm]?[jt]s$/i.test(name);
export const isLibrary = (name: string): boolean => /\.(so(\.\d+)*|dylib|dll)$/i.test(name);

/** A module is loaded once in each thread, however many benches use it. */
const modules = new Map<string, Promise<ArbiterFactory>>();

/** A built-in arbiter or a user's module, with its default parameters. */
export async function factoryNamed(
  name: string,
  timeoutS = DEFAULT_TIMEOUT_S,
): Promise<ArbiterFactory> {
  if (isModule(name)) {
    const { importArbiter } = await import("./arbiters/import-arbiter.js");
    if (!modules.has(name)) modules.set(name, importArbiter(name, timeoutS));
    return modules.get(name) as Promise<ArbiterFactory>;
  }
  const factory = builtIn(name);
  if (factory) return factory;
  if (/\.(c|cc|cpp)$/i.test(name)) {
    throw new InputError(
      `build ${name} as a shared library, and name that; docs/arbiters.md has the command`,
    );
  }
  const names = BUILT_IN.map((known) => known.name);
  throw new InputError(
    `unknown arbiter ${quoted(name)}; choose from ${names.join(", ")}, or a .ts, .js or .so file, or run a program with --arbiter-command (in compare, as program:COMMAND)${didYouMean(name, names)}`,
  );
}

/** Builds benches from their specs. Those with the same program share its process. */
export class Benches {
  private readonly programs = new Map<string, ArbiterFactory & { close(): void }>();
  private readonly libraries = new Map<string, ArbiterFactory>();

  /** @param openLibrary Given only in a process that may crash. */
  constructor(private readonly openLibrary?: (file: string) => Promise<ArbiterFactory>) {}

  async open({
    name,
    settings,
    preset,
    program,
    timeoutS = DEFAULT_TIMEOUT_S,
  }: BenchSpec): Promise<Bench> {
    if (!program && this.openLibrary && isLibrary(name)) {
      const factory = this.libraries.get(name) ?? (await this.openLibrary(name));
      this.libraries.set(name, factory);
      return benchFor(factory, settings, preset);
    }
    if (!program) return benchFor(await factoryNamed(name, timeoutS), settings, preset);
    const { commandArbiter } = await import("./arbiters/command-arbiter.js");
    const factory = this.programs.get(name) ?? commandArbiter(name, program, timeoutS);
    this.programs.set(name, factory);
    return benchFor(factory, settings, preset);
  }

  close(): void {
    for (const program of this.programs.values()) program.close();
  }
}

export async function withBench<Result>(
  spec: BenchSpec,
  use: (bench: Bench) => Result | Promise<Result>,
): Promise<Result> {
  const benches = new Benches();
  try {
    return await use(await benches.open(spec));
  } finally {
    benches.close();
  }
}
