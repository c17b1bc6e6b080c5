import { InputError } from "../lib/input-error.js";
import type { BenchOptions } from "./bench-options.js";
import { isModule } from "./open-bench.js";
import { isJsonFile } from "./scenarios.js";

const PROGRAM = "program:";

export const isProgramSide = (argument: string): boolean => argument.startsWith(PROGRAM);

export interface SideOptions extends BenchOptions {
  paramA?: string[];
  paramB?: string[];
}

const FLAGS = {
  arbiter: "--arbiter",
  arbiterCommand: "--arbiter-command",
  arbiterTimeout: "--arbiter-timeout",
  allLanes: "--all-lanes",
  needsEgo: "--needs-ego",
  settings: "--settings",
} as const;

/** Each side is the options, with its own arbiter or settings file in place of theirs. */
export function sideOf(
  argument: string | undefined,
  options: BenchOptions,
  own: string[] = [],
): BenchOptions {
  const { arbiterTimeout, settings, sensors, noiseless, fault } = options;
  const param = [...(options.param ?? []), ...own];
  if (argument === undefined) return { ...options, param };
  if (isProgramSide(argument)) {
    return {
      ...options,
      param,
      arbiter: undefined,
      arbiterCommand: argument.slice(PROGRAM.length),
    };
  }
  if (isJsonFile(argument)) return { ...options, param, settings: [argument] };
  const timeout = isModule(argument) ? { arbiterTimeout } : {};
  return { ...timeout, settings, sensors, noiseless, fault, param, arbiter: argument };
}

/** The options of A and of B. Throws if one has no effect, or if B is only A again by oversight. */
export function sidesOf(
  first: string,
  second: string | undefined,
  options: SideOptions,
): BenchOptions[] {
  const sides = [sideOf(first, options, options.paramA), sideOf(second, options, options.paramB)];
  for (const name of Object.keys(FLAGS) as (keyof typeof FLAGS)[]) {
    if (options[name] !== undefined && sides.every((side) => side[name] !== options[name])) {
      throw new InputError(`${FLAGS[name]} has no effect, since A and B each name their own`);
    }
  }
  const [a, b] = sides.map(({ arbiter = "guardian", arbiterCommand = arbiter, settings, param }) =>
    JSON.stringify([arbiterCommand, settings, param]),
  );
  if (second === undefined && a === b) {
    throw new InputError(
      "A and B are the same; name both, as in: compare guardian new-settings.json",
    );
  }
  return sides;
}
