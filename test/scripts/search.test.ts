import { readdirSync } from "node:fs";
import { expect, test } from "vitest";
import { guardian, guardianJson } from "./in-process.js";
import { scratch } from "./scratch.js";

const { path, write } = scratch();
const domain = write("domain.json", {
  version: 1,
  kinds: ["stopped"],
  ranges: { speedKph: [30, 100], offsetM: 0 },
});
const SMALL = ["--budget", "600", "--domain", domain];

test("search exits 1, and writes files that metrics fails on and commands that trace them", async () => {
  const { json, code } = await guardianJson(
    "search --arbiter fixed-ttc --sensors road --out",
    path("found/new"),
    ...SMALL,
  );
  expect([code, json.sensors]).toEqual([1, "road"]);
  expect(readdirSync(path("found/new")).sort()).toEqual(
    json.findings.map(({ name }) => `${name}.json`).sort(),
  );
  for (const { file, command } of json.findings) {
    const judged = await guardianJson("metrics --trials 10 --arbiter fixed-ttc --scenario", file);
    expect([judged.code, judged.json.sensors]).toEqual([1, "road"]);
    expect((await guardian(command.replace("guardian ", ""))).stdout).toContain(
      "This run counts against: ",
    );
  }
  const all = await guardianJson("metrics --trials 2 --scenario", `${path("found/new")}/`);
  expect(all.json.rows.filter(({ kind }) => kind === "scenario")).toHaveLength(
    json.findings.length,
  );
});

test("a folder with no scenario in it is no pass", async () => {
  write("none/notes.txt", "");
  await expect(guardian("metrics --scenario", path("none"))).rejects.toThrow("is a folder");
  await expect(guardian("metrics --scenario", `${path("none")}/`)).rejects.toThrow(
    "has no scenario in a .json or .xosc file",
  );
});

test("search exits 0 when it finds nothing, and says what it covered", async () => {
  const { stdout, code } = await guardian("search --noiseless", ...SMALL);
  expect(stdout).toMatch(/Own speed .* 30 to 100 km\/h.*No failure was found/s);
  expect([code, /safe/i.test(stdout)]).toEqual([0, false]);
});
