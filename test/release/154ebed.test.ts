// What commit 154ebed wrote or accepted, in stored/154ebed. Those files never change.
import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import { describe, expect, test } from "vitest";
import { guardian, guardianJson } from "../scripts/in-process.js";
import { scratch } from "../scripts/scratch.js";
import { sumsOf } from "./digest.js";
import { fieldsOf } from "./fields.js";

const STORED = "test/release/stored/154ebed";
const { folder, path } = scratch();
const text = (name) => readFileSync(`${STORED}/${name}`, "utf8");
const read = (name) => JSON.parse(text(name));
const run = (words) =>
  guardianJson(words.replaceAll("STORED", STORED).replaceAll("SCRATCH", folder));
const mapValues = (object, change) =>
  Object.fromEntries(Object.entries(object).map(([name, value]) => [name, change(value)]));
const episodesOf = (json) => json.files[0].episodes.map((e) => [e.startS, e.endS, e.decision]);

test.each(Object.entries(read("fields.json")))("%s keeps its JSON fields", async (words, all) => {
  expect(fieldsOf((await run(words)).json)).toMatchObject(
    mapValues(all, (names) => expect.arrayContaining(names.split(" ").filter(Boolean))),
  );
});

test.each(Object.entries(read("reports.json")))(
  "%s gives the released reports, to 1e-9",
  async (words, sums) => {
    expect(sumsOf((await run(words)).json)).toMatchObject(
      mapValues(sums, (sum) => expect.closeTo(sum, 8.7)),
    );
  },
);

describe("a released file opens whole", () => {
  test("settings, with every name", async () => {
    const { json } = await run("trace --scenario cut-in --settings STORED/settings.json");
    expect({ version: 1, ...json.settings }).toEqual(read("settings.json"));
  });

  test("a scenario, with its objects, expectation and seeds", async () => {
    const { json } = await run(
      "metrics --trials 1 --arbiter silent --scenario STORED/scenario.json",
    );
    expect(json.rows.at(-1)).toMatchObject({
      title: "every-new-key: runs with no contact and no early Brake",
      target: { value: 0.9 },
      worst: { failingSeeds: [1, 77] },
    });
    const { frames } = (await run("trace --scenario STORED/scenario.json")).json;
    expect(frames[20].objects).toMatchObject([
      { name: "van", widthM: 2, lengthM: 5.5, harmless: false },
      { name: "car 2", harmless: false },
      { name: "plate 3", harmless: true },
      { name: "sign 4", harmless: true },
    ]);
  });

  test("a finding, which still fails the arbiter that it was found in", async () => {
    const words = "metrics --trials 5 --arbiter per-report --scenario STORED/finding.json";
    expect((await run(words)).json.rows.at(-1).worst.failures).toBe(5);
  });

  test("a domain", async () => {
    const { json } = await run("search --budget 500 --arbiter silent --domain STORED/domain.json");
    expect(json.covered).toMatchObject({
      kinds: ["stopped", "two-phase", "cut-in"],
      ranges: { speedKph: [60, 90], offsetM: [0, 0], lateralMps: [1, 2] },
    });
  });

  test("a reference, with every check tested and the same counts", async () => {
    const { json } = await run(
      "metrics --suite road --sensors road --trials 3 --arbiter per-report --reference STORED/reference.json",
    );
    const { checks } = read("reference.json");
    expect(json.reference.checks.filter(({ test }) => test !== null)).toMatchObject(checks);
  });

  test("a mapping, and labels", async () => {
    const { json } = await run(
      "replay STORED/recording.csv --mapping STORED/mapping.json --labels STORED/labels.csv --arbiter per-report",
    );
    expect(episodesOf(json)).toEqual([[0.9, 2.9, "Brake"]]);
    expect(json).toMatchObject({
      mapping: { deriveRate: true, join: true },
      labels: { caught: 1 },
      files: [
        {
          counts: { emptySlots: 3, filteredRows: 1 },
          episodes: [{ egoSpeedKph: expect.closeTo(66) }],
        },
      ],
    });
  });

  test("a log", async () => {
    const { json } = await run("replay STORED/log.csv --arbiter per-report");
    expect(episodesOf(json)).toEqual([[3.85, 5.15, "Brake"]]);
    expect(json.files[0]).toMatchObject({
      unusedColumns: [],
      counts: { rows: 213, outOfPath: 11 },
    });
  });
});

describe("the released columns keep their places", () => {
  const columnsOf = (csv) => csv.split("\n")[0].split(",");

  test("in an export", async () => {
    await guardian("metrics --trials 1 --scenario cut-in --export", path("runs.csv"));
    expect(
      columnsOf(readFileSync(path("runs.csv"), "utf8"))
        .slice(22, 33)
        .join(),
    ).toBe(
      "label,sensors,lastChanceS,marginS,avoidable,earlyBrake,earlyWarn,warnedS,emergencyLeadS,alertEndDelayS,peakDecelMps2",
    );
  });

  test("in a traced log", async () => {
    await guardian("trace --scenario cut-in --log", path("log.csv"));
    const released = columnsOf(text("log.csv"));
    const columns = columnsOf(readFileSync(path("log.csv"), "utf8"));
    expect(columns.slice(0, released.length)).toEqual(released);
  });
});

test("a study that was begun from the example still finds what it imports", async () => {
  const imports = (text("study-loader.txt") + text("study-page.txt")).matchAll(
    /import \{ (.*) \} from "(?:\.\.\/)+(?:src\/)?(.*)\.js"/g,
  );
  const wanted = [...imports, ["", "suiteNamed", "lib/protocols/catalogue"]];
  expect(wanted).toHaveLength(8);
  for (const [, names, module] of wanted) {
    const source = readFileSync(resolve(`src/${module}.ts`), "utf8");
    for (const name of names.split(", ")) {
      expect(source).toMatch(new RegExp(`^export (const|(async )?function) ${name}\\b`, "m"));
    }
  }
});

test("the address pages/failures still has a page", () => {
  expect(readFileSync("src/pages/failures.md", "utf8")).toMatch(/^# /m);
});
