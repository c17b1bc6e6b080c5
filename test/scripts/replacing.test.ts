import { readdirSync, readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { CLEAN } from "../logs/shapes.js";
import { CRASH_TABLE, guardian, guardianJson } from "./in-process.js";
import { scratch } from "./scratch.js";

const { path, write } = scratch();
const SMALL = "--trials 1 --scenario cut-in";
const log = write("drive.csv", CLEAN);

describe.each([
  [`metrics ${SMALL} --save-reference`, "mine.ts", "export default () => ({});"],
  [`metrics ${SMALL} --save-reference`, "settings.json", '{"version": 1, "arbiter": {}}'],
  [`metrics ${SMALL} --export`, "recording.csv", CLEAN],
  [`metrics ${SMALL} --export`, "table.arrow", "ARROW1 with other columns"],
  [`crashes ${write("crashes.csv", CRASH_TABLE)} --trials 1 --export`, "cases.csv", CRASH_TABLE],
  [`replay ${log} --save-mapping`, "first.csv", CLEAN],
  [`replay ${log} --save-mapping`, "domain.json", '{"version": 1, "kinds": ["stopped"]}'],
  [
    `replay ${log} --save-mapping`,
    "own.json",
    '{"version": 1, "description": "Van", "columns": {}}',
  ],
  [`replay ${log} --save-mapping`, "whole-domain.json", '{"version": 1}'],
  ["trace --scenario cut-in --log", "other.csv", CLEAN],
  ["export road/cut-in --out", "theirs.xosc", '<OpenSCENARIO><FileHeader author="Ada"/>'],
])("%s onto %s", (command, name, theirs) => {
  test("is refused, and goes ahead with --force and from then on", async () => {
    const file = write(name, theirs);
    await expect(guardian(command, file)).rejects.toThrow(/is not an earlier .*--force/);
    expect(readFileSync(file, "utf8")).toBe(theirs);
    await guardian(command, file, "--force");
    expect(readFileSync(file, "utf8")).not.toBe(theirs);
    await guardian(command, file);
  });

  test("replaces an empty file", async () => {
    await guardian(command, write(`empty-${name}`, ""));
    expect(readFileSync(path(`empty-${name}`)).length).toBeGreaterThan(0);
  });
});

test("--force does not replace an input", async () => {
  await expect(guardian("replay --force --save-mapping", log, log)).rejects.toThrow(
    /also reads it/,
  );
});

test("a second search keeps a different finding of the same name, unless forced", async () => {
  const domain = write("stopped.json", { version: 1, kinds: ["stopped"] });
  const search = async (...more) =>
    (
      await guardianJson(
        "search --arbiter silent --budget 1000 --domain",
        domain,
        "--out",
        path("found"),
        ...more,
      )
    ).json.findings;
  const first = await search();
  expect(await search()).toEqual(first);

  write(`found/${first[0].name}.json`, "edited");
  const [second] = await search();
  expect([second.name, JSON.parse(readFileSync(second.file)).name]).toEqual(
    Array(2).fill(`${first[0].name}-2`),
  );
  expect(readFileSync(first[0].file, "utf8")).toBe("edited");
  expect(await search("--force")).toEqual(first);
  expect(readdirSync(path("found"))).toHaveLength(first.length + 1);
});
