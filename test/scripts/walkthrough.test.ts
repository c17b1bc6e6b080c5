import { cpSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { dataPath, withData } from "../data.js";
import { guardian } from "./in-process.js";
import { ROOT, scratch } from "./scratch.js";

const { path, write } = scratch();

// A block that names a file is saved, an sh block is run, and each line of a text block is part of what it printed.
withData("the page on risk", () => {
  test("goes as it says", { timeout: 120_000 }, async () => {
    const page = readFileSync(join(ROOT, "docs/risk.md"), "utf8");
    cpSync(dataPath("recordings/rav4.log.gz"), path("rav4.log.gz"));
    const places = [
      [/toyota_\w+\.dbc/g, (name) => dataPath("recordings", name)],
      [/Combined_incidents.csv/g, (name) => dataPath("quadris", name)],
      [/rav4.log.gz|(car|fitted|plan).json/g, path],
    ];
    const placed = (text) =>
      places.reduce((all, [names, place]) => all.replace(names, (name) => place(name)), text);
    let printed = "";
    for (const [, kind, file, text] of page.matchAll(/^```(\w+) ?(.*?)\n(.*?)\n^```/gms)) {
      if (file) write(file, text);
      if (kind === "text")
        for (const line of text.split("\n")) expect(printed).toContain(placed(line));
      if (kind !== "sh") continue;
      const [command, code = "0"] = placed(text).replace("guardian ", "").split(" # exit ");
      const result = await guardian(command).catch(({ message }) => ({ stdout: message, code: 2 }));
      expect([command, result.code]).toEqual([command, Number(code)]);
      printed = result.stdout;
    }
  });
});
