import { withParameters, type ArbiterFactory } from "../lib/arbiters/factory.js";
import type { BenchSpec, Settings } from "../lib/evaluate/bench.js";
import { merged, parseAssignment, settingsAssigned } from "../lib/tuning/assignments.js";
import { parametersRead } from "../lib/tuning/parameters-read.js";
import { InputError } from "../lib/input-error.js";
import { NOISELESS, type Preset } from "../lib/sim/sensors/settings.js";
import { noteInput, readText } from "./files.js";
import { factoryNamed, isModule } from "./open-bench.js";
import { warn } from "./terminal/print.js";

export interface BenchOptions {
  arbiter?: string;
  arbiterCommand?: string;
  arbiterTimeout?: number;
  allLanes?: boolean;
  needsEgo?: boolean;
  /** Files, each over the one before. */
  settings?: string[];
  /** NAME=VALUE, over the files. */
  param?: string[];
  sensors?: Preset;
  noiseless?: boolean;
}

/** The bench that a command's options describe, checked as far as it can be without running it. */
export async function specOf(options: BenchOptions): Promise<BenchSpec> {
  const { arbiterCommand, arbiterTimeout: timeoutS, allLanes, needsEgo } = options;
  const name = arbiterCommand ?? options.arbiter ?? "guardian";
  const program = arbiterCommand === undefined ? undefined : { allLanes, needsEgo };
  requireOptionsUsed(name, options);
  if (program) for (const word of name.split(/["'\s=]+/)) noteInput(word);

  const factory = program ? undefined : await factoryNamed(name, timeoutS);
  const files = await Promise.all((options.settings ?? []).map(readSettings));
  const assigned = (options.param ?? []).map((text) =>
    settingsAssigned(parseAssignment(text), factory?.parameters),
  );
  const settings = merged([...files, options.noiseless ? { sensors: NOISELESS } : {}, ...assigned]);
  if (factory) checkParameters(factory, settings, options.settings ?? []);
  return { name, settings, preset: options.sensors, program, timeoutS, flags: flagsOf(options) };
}

function requireOptionsUsed(name: string, options: BenchOptions): void {
  if (options.arbiterCommand !== undefined) {
    if (name.trim() === "") throw new InputError("--arbiter-command is empty");
  } else if (options.allLanes || options.needsEgo) {
    throw new InputError(
      "--all-lanes and --needs-ego go with --arbiter-command; a module sets allLanes or needsEgo on its arbiter",
    );
  } else if (options.arbiterTimeout !== undefined && !isModule(name)) {
    throw new InputError("--arbiter-timeout goes with --arbiter-command, or an arbiter's file");
  }
}

async function readSettings(file: string): Promise<Settings> {
  const { parseSettings } = await import("../lib/files/settings-file.js");
  return parseSettings(file, await readText(file));
}

const warnings = new Set<string>();

/** A sweep checks each of its points. */
function warnOnce(warning: string): void {
  if (!warnings.has(warning)) warn(warning);
  warnings.add(warning);
}

/** A parameter that nothing reads is never accepted in silence. */
function checkParameters(
  factory: ArbiterFactory,
  { arbiter = {} }: Settings,
  files: string[],
): void {
  const { name } = factory;
  const given = Object.keys(arbiter);
  const from = files.length > 0 ? `${files.join(", ")}: ` : "";
  try {
    withParameters(factory, arbiter);
  } catch (error) {
    throw error instanceof InputError ? new InputError(from + error.message) : error;
  }
  if (given.length === 0 || !factory.handed) return;
  const read = parametersRead(factory, arbiter);
  const unread = read ? given.filter((parameter) => !read.has(parameter)).join(", ") : "";
  const advice = "declare them with `export const parameters`";
  if (factory.parameters) {
    if (unread) warnOnce(`${name} declares ${unread}, but was not seen to read that`);
  } else if (!read) {
    warnOnce(
      `${name} copies its parameters whole, so a misspelt one would go unnoticed; ${advice}`,
    );
  } else if (unread) {
    const what =
      read.size > 0 ? `reads ${[...read].join(", ")}, but not` : "takes no settings, but is given";
    throw new InputError(
      `${from}${name} ${what} ${unread}; if it reads them only at times, ${advice}`,
    );
  }
}

function flagsOf(options: BenchOptions): string[] {
  const flags = {
    "--arbiter": options.arbiter,
    "--arbiter-command": options.arbiterCommand,
    "--arbiter-timeout": options.arbiterTimeout,
    "--all-lanes": options.allLanes,
    "--needs-ego": options.needsEgo,
    "--settings": options.settings,
    "--param": options.param,
    "--sensors": options.sensors,
    "--noiseless": options.noiseless,
  };
  return Object.entries(flags).flatMap(([flag, given]) =>
    given === true ? flag : [given || []].flat().flatMap((value) => [flag, String(value)]),
  );
}
