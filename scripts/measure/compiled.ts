import { spawnSync } from "node:child_process";

/** Runs the compiled command of a checkout, and returns what it printed. A missed row is no error. */
export function runCompiled(words: readonly string[], checkout = "."): string {
  const { status, stdout, stderr } = spawnSync(
    process.execPath,
    [`${checkout}/build/scripts/cli.js`, ...words],
    { encoding: "utf8", maxBuffer: Infinity },
  );
  if (status !== 0 && status !== 1) throw new Error(`guardian ${words.join(" ")}\n${stderr}`);
  return stdout;
}

/** The result of a command, with any paths after it. */
export const resultOf = <Result>(command: string, ...paths: string[]): Result =>
  JSON.parse(runCompiled([...command.split(" "), ...paths, "--json"])) as Result;
