import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { ROOT, scratch } from "../scripts/scratch.js";
import { install } from "./install.js";

const { folder, path, write } = scratch();
const page = readFileSync(join(ROOT, "docs/tutorial.md"), "utf8");
const blocks = [...page.matchAll(/^```(\w+) ?(.*?)\n(.*?)\n^```/gms)].map(
  ([, kind, file, text]) => ({
    kind,
    file: kind === "ts" ? text.match(/^\/\/ (.*)/)[1] : file,
    lines: text.split("\n"),
  }),
);

/** Returns what it printed. Only a gate's progress may go to standard error. */
function run(command) {
  const env = { ...process.env, GITHUB_STEP_SUMMARY: path("summary.md") };
  const options = { cwd: folder, shell: true, encoding: "utf8", env };
  const { status, stdout, stderr } = spawnSync(command, options);
  const complaints = command.includes("guardian") ? stderr.replace(/^\[\d\/\d\] .*\n/gm, "") : "";
  expect([command, status, complaints]).toEqual([
    command,
    command.endsWith("# exit 1") ? 1 : 0,
    "",
  ]);
  return stdout;
}

// A block that names a file is saved, an sh block is run, and each line of a text block is part of
// what the command before it printed. Then the workflow's steps are run, as in a pull request.
test("the tutorial goes as it says, from an installed package", { timeout: 600_000 }, () => {
  install("npm pack", folder);
  let printed = "";
  for (const { kind, file, lines } of blocks) {
    if (file) write(file, lines.join("\n"));
    if (kind === "text") for (const line of lines) expect(printed).toContain(line);
    for (const command of kind === "sh" ? lines : []) printed = run(command);
  }
  const report = () => readFileSync(path("gate.html"), "utf8");
  expect(report()).toMatch(/mine.ts fails the gate.*npx guardian trace/s);

  run(
    "git init -q && git add mine.ts && git -c user.name=x -c user.email=x@example.com commit -qm x",
  );
  run("git update-ref refs/remotes/origin/main HEAD && rm main.ts");
  const steps = blocks.at(-1).lines.flatMap((line) => line.match(/- run: (.*)/)?.[1] ?? []);
  steps.forEach(run);
  expect(readFileSync(path("summary.md"), "utf8")).toMatch(/^### mine.ts passes.*no regression/s);
  expect(report()).toContain("<title>mine.ts passes the gate");
});
