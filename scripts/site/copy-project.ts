import { cpSync, symlinkSync } from "node:fs";
import { join, resolve } from "node:path";

const COPIED = [
  "src",
  "scripts",
  "examples",
  "observablehq.config.ts",
  "package.json",
  "tsconfig.json",
  "SAFETY-NOTES.md",
];

/** All that the site needs, for a test or a benchmark to edit. It shares this checkout's packages. */
export function copyProject(folder: string): void {
  const filter = (file: string): boolean => !/process-\d+$/.test(file);
  for (const path of COPIED) cpSync(path, join(folder, path), { recursive: true, filter });
  symlinkSync(resolve("node_modules"), join(folder, "node_modules"), "junction");
}
