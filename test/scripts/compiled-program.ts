import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, symlinkSync } from "node:fs";
import { text } from "node:stream/consumers";
import { beforeAll } from "vitest";
import { ROOT, scratch } from "./scratch.js";

/** For tests that need a process of their own. It is compiled once, since tsx would slow every start. */
export function compiledProgram() {
  const compiled = scratch();
  const work = scratch();
  const cli = compiled.path("scripts/cli.js");

  beforeAll(() => {
    execFileSync(process.execPath, ["scripts/bundle.js", compiled.path("scripts")], { cwd: ROOT });
    cpSync(`${ROOT}package.json`, compiled.path("package.json"));
    symlinkSync(`${ROOT}node_modules`, compiled.path("node_modules"));
    cpSync(`${ROOT}examples`, work.folder, { recursive: true });
  }, 60_000);

  /** Runs a shell line in which `guardian` is the compiled program. */
  const start = (line) =>
    spawn("sh", ["-c", `guardian() { exec "$NODE" "$CLI" "$@"; }; ${line}`], {
      cwd: work.folder,
      env: { TMPDIR: compiled.folder, PATH: process.env.PATH, NODE: process.execPath, CLI: cli },
    });

  /** Ends only when every process that shares the output has ended, so none is left behind. */
  async function run(line) {
    const child = start(line);
    const ending = [text(child.stdout), text(child.stderr), once(child, "close")];
    const [stdout, stderr, [code]] = await Promise.all(ending);
    return { stdout, stderr, code };
  }

  return { ...work, compiled, start, run };
}

export const refusal = (message) => ({ code: 2, stdout: "", stderr: `error: ${message}\n` });
