import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, symlinkSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";

/** The commit that speed is measured against. The clone has to have it. */
export const RELEASE = "154ebed";

/** Lends a compiled checkout of that commit, which shares this one's packages. */
export async function withRelease<Result>(
  use: (checkout: string) => Result | Promise<Result>,
): Promise<Result> {
  const checkout = mkdtempSync(join(tmpdir(), "guardian-release-"));
  try {
    const input = execFileSync("git", ["archive", RELEASE], { maxBuffer: Infinity });
    execFileSync("tar", ["-x", "-C", checkout], { input });
    symlinkSync(resolve("node_modules"), join(checkout, "node_modules"), "junction");
    execFileSync("npm", ["run", "-s", "prepare"], { cwd: checkout, stdio: "inherit" });
    return await use(checkout);
  } finally {
    rmSync(checkout, { recursive: true, force: true });
  }
}
