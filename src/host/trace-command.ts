import type { BenchSpec } from "./open-bench.js";

export const RUN_BY_NPM = process.env.npm_lifecycle_event === "guardian";

const shellWord = (word: string): string =>
  /^[\w./:=+-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;

/** The command that shows one run again, with everything that shaped it. */
export function traceCommand(
  { options }: BenchSpec,
  scenario: string,
  seed: number,
  more: string[] = [],
): string {
  const valued = {
    "--arbiter": options.arbiter,
    "--arbiter-command": options.arbiterCommand,
    "--arbiter-timeout": options.arbiterTimeout?.toString(),
    "--settings": options.settings,
  };
  const words = [
    ...["trace", "--scenario", scenario, "--seed", String(seed), ...more],
    ...Object.entries(valued).flatMap(([flag, value]) =>
      value === undefined ? [] : [flag, value],
    ),
    ...(options.noiseless ? ["--noiseless"] : []),
  ];
  return `${RUN_BY_NPM ? "npm run guardian --" : "guardian"} ${words.map(shellWord).join(" ")}`;
}
