import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { ROOT, scratch } from "../scripts/scratch.js";
import { install } from "./install.js";

const { folder, write } = scratch();
const page = readFileSync(join(ROOT, "docs/tutorial.md"), "utf8");
const blocks = [...page.matchAll(/^```(\w+)\n(.*?)\n^```/gms)].map(([, kind, text]) => ({
  kind,
  lines: text.split("\n"),
}));

// A ts block is saved under the name in its first line, an sh block is run, and each line of a text
// block is part of what the command before it printed.
test("the tutorial goes as it says, from an installed package", { timeout: 600_000 }, () => {
  install("npm pack", folder);
  let printed = "";
  for (const { kind, lines } of blocks) {
    if (kind === "ts") write(lines[0].replace("// ", ""), lines.join("\n"));
    if (kind === "text") for (const line of lines) expect(printed).toContain(line);
    for (const command of kind === "sh" ? lines : []) {
      const { status, stdout, stderr } = spawnSync(command, {
        cwd: folder,
        shell: true,
        encoding: "utf8",
      });
      expect([command, status, stderr]).toEqual([
        command,
        command.endsWith("# exit 1") ? 1 : 0,
        "",
      ]);
      printed = stdout;
    }
  }
  expect(printed).toMatch(/MISSED.*npx guardian trace/s);
});
