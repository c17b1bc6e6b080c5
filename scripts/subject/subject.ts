import { builtIn, BUILT_IN, guardianWith } from "../../src/lib/arbiters/built-in.js";
import type { Contender } from "../../src/lib/arbiters/contender.js";
import { benchFor, type Bench } from "../../src/lib/evaluate/bench.js";
import type { Settings } from "../../src/lib/files/settings-file.js";
import { InputError, quoted } from "../../src/lib/input-error.js";
import { NOISELESS } from "../../src/lib/sim/sensor-settings.js";
import { readText } from "../files.js";
import type { SubjectOptions } from "../options.js";
import { commandArbiter } from "./command-arbiter.js";
import { importArbiter } from "./import-arbiter.js";

/** What is under test, as plain data from which any thread can build the same bench. */
export interface Subject {
  name: string;
  options: SubjectOptions;
  settings: Settings;
}

export async function subjectOf(given: SubjectOptions): Promise<Subject> {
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

export const needsEgo = ({ name, options }: Subject): boolean =>
  options.arbiterCommand === undefined && builtIn(name)?.needsEgo === true;

/** The bench for a subject. `close` ends the arbiter's process, if it has one. */
export async function openBench(subject: Subject): Promise<Bench & { close(): void }> {
  const { arbiterCommand, arbiterTimeout } = subject.options;
  if (arbiterCommand === undefined) {
    return { ...benchFor(await contenderOf(subject), subject.settings), close() {} };
  }
  const arbiter = commandArbiter(arbiterCommand, arbiterTimeout);
  return { ...benchFor(arbiter, subject.settings), close: () => arbiter.close() };
}

export async function withBench<Result>(
  subject: Subject,
  use: (bench: Bench) => Result | Promise<Result>,
): Promise<Result> {
  const bench = await openBench(subject);
  try {
    return await use(bench);
  } finally {
    bench.close();
  }
}

async function readSettings(file: string): Promise<Settings> {
  const { parseSettings } = await import("../../src/lib/files/settings-file.js");
  return parseSettings(file, await readText(file));
}

async function contenderOf({ name, settings }: Subject): Promise<Contender> {
  if (name === "guardian") return guardianWith(settings.arbiter);
  if (/\.[cm]?[jt]s$/i.test(name)) return importArbiter(name);
  const contender = builtIn(name);
  if (contender) return contender;
  const names = BUILT_IN.map((known) => known.name).join(", ");
  throw new InputError(
    `unknown arbiter ${quoted(name)}; choose from ${names}, or a .ts or .js file, or run a program with --arbiter-command`,
  );
}
