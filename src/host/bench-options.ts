import { withParameters, type ArbiterFactory } from "../lib/arbiters/factory.js";
import { hintAmong } from "../lib/did-you-mean.js";
import { faultsFor, type BenchSpec, type Settings } from "../lib/evaluate/bench.js";
import type { SettingsFile } from "../lib/files/settings-file.js";
import { resolveTable, retiredWarnings } from "../lib/guardian/setting-table.js";
import { InputError } from "../lib/input-error.js";
import { NOISELESS, type Preset } from "../lib/sim/sensors/settings.js";
import {
  assignmentsIn,
  BENCH_SETTING_NAMES,
  merged,
  parseAssignment,
  settingsAssigned,
} from "../lib/tuning/assignments.js";
import { parametersRead } from "../lib/tuning/parameters-read.js";
import { arbiterFilesOf, factoryToCheck } from "./arbiters/arbiter-choice.js";
import { readText } from "./files.js";
import { isModule } from "./open-bench.js";
import VERSION from "./precomputed/version.js";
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
  fault?: string[];
}

/**
 * The bench that a command's options describe, checked as far as it can be without running it.
 * @param base What the options go over. No flag gives it, so the spec's flags spell it out.
 */
export async function specOf(options: BenchOptions, base: SettingsFile = {}): Promise<BenchSpec> {
  const { arbiterCommand, arbiterTimeout: timeoutS, allLanes, needsEgo } = options;
  const name = arbiterCommand ?? options.arbiter ?? "guardian";
  const program = arbiterCommand === undefined ? undefined : { allLanes, needsEgo };
  requireOptionsUsed(name, options);
  const arbiterFiles = await arbiterFilesOf(name, program !== undefined);

  const factory = program ? undefined : await factoryToCheck(name, timeoutS);
  const files = await Promise.all((options.settings ?? []).map(readSettings));
  const assigned = (options.param ?? []).map((text) =>
    settingsAssigned(parseAssignment(text), factory?.parameters),
  );
  const sensors = options.noiseless ? NOISELESS : undefined;
  const own = merged([...files, { sensors, faults: options.fault }, ...assigned]);
  const ownPreset = options.sensors ?? files.findLast((file) => file.preset)?.preset;
  const settings = merged([base, own]);
  faultsFor(settings);
  if (factory) checkParameters(factory, settings, options.settings ?? []);

  const flags = flagsOf({
    ...options,
    param: [...assignmentsLeftIn(base, own), ...(options.param ?? [])],
    fault: merged([base, { faults: options.fault }]).faults?.slice(),
    sensors: ownPreset ? options.sensors : base.preset,
  });
  const parameters = { ...resolveTable(factory?.parameters ?? {}), ...settings.arbiter };
  const origin = { ...VERSION, arbiterFiles, parameters };
  return { name, settings, preset: ownPreset ?? base.preset, program, timeoutS, flags, origin };
}

/** As `--param` takes them, less those that `over` replaces. */
function assignmentsLeftIn(base: Settings, over: Settings): string[] {
  const nameOf = (assignment: string): string => assignment.split("=")[0];
  const replaced = assignmentsIn(over).map(nameOf);
  return assignmentsIn(base).filter((assignment) => !replaced.includes(nameOf(assignment)));
}

function requireOptionsUsed(name: string, options: BenchOptions): void {
  if (options.arbiterCommand !== undefined) {
    if (name.trim() === "") throw new InputError("--arbiter-command is empty");
  } else if (options.allLanes || options.needsEgo) {
    throw new InputError(
      "--all-lanes and --needs-ego go with --arbiter-command; a module sets allLanes or needsEgo on its arbiter",
    );
  } else if (options.arbiterTimeout !== undefined && !isModule(name)) {
    throw new InputError("--arbiter-timeout goes with --arbiter-command, or a .ts or .js file");
  }
}

export async function readSettings(file: string): Promise<SettingsFile> {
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
  const hint = (known: Iterable<string>): string =>
    hintAmong(given, [...known, ...BENCH_SETTING_NAMES]);
  try {
    withParameters(factory, arbiter);
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    throw new InputError(from + error.message + hint(Object.keys(factory.parameters ?? {})));
  }
  if (factory.parameters) retiredWarnings(factory.parameters, arbiter).forEach(warnOnce);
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
      `${from}${name} ${what} ${unread}; if it reads them only at times, ${advice}${hint(read)}`,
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
    "--fault": options.fault,
  };
  return Object.entries(flags).flatMap(([flag, given]) =>
    given === true ? flag : [given || []].flat().flatMap((value) => [flag, String(value)]),
  );
}
