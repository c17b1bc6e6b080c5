// What commit ee5c461 wrote or accepted, in stored/. Those files never change.
import { existsSync, readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { guardian, guardianJson } from "../scripts/in-process.js";
import { scratch } from "../scripts/scratch.js";
import { digestOf } from "./digest.js";

const { path } = scratch();
const stored = (name) => `test/release/stored/${name}`;
const read = (name) => JSON.parse(readFileSync(stored(name), "utf8"));
const episodesOf = ({ json }) => json.files[0].episodes.map((e) => [e.startS, e.endS, e.decision]);

describe("a seed gives the released reports, to the last bit", () => {
  test.each(Object.entries(read("digests.json")))("in trace %s", async (words, digest) => {
    expect(digestOf((await guardianJson(`trace ${words}`)).json)).toBe(digest);
  });

  test("over a log that is taken as the truth", async () => {
    const words = "replay --simulate-sensors --seed 5 --arbiter per-report";
    const result = await guardianJson(words, stored("truth.csv"));
    expect([episodesOf(result), result.json.summary.alertS]).toEqual([
      [[3.15, 5.5, "Brake"]],
      2.25,
    ]);
  });
});

describe("a released file opens whole", () => {
  test("settings, with every name still accepted and listed", async () => {
    const { version, ...parts } = read("settings.json");
    const words = "metrics --trials 1 --scenario closed-stopped-80 --settings";
    expect([version, (await guardianJson(words, stored("settings.json"))).json.settings]).toEqual([
      1,
      parts,
    ]);
    const listed = (await guardianJson("list")).json.settings;
    for (const [part, values] of Object.entries(parts)) {
      expect(Object.keys(listed[part])).toEqual(expect.arrayContaining(Object.keys(values)));
    }
  });

  test("a scenario, with its name and its expectation", async () => {
    const { json, code } = await guardianJson(
      "metrics --trials 5 --scenario",
      stored("scenario.json"),
    );
    expect(json.rows.at(-1)).toMatchObject({ id: "scenario:every-key", status: "met" });
    expect(code).toBe(0);
  });

  test("a reference, with every check tested", async () => {
    const { json } = await guardianJson("metrics --trials 2 --reference", stored("reference.json"));
    const names = (checks) => checks.map(({ row, label }) => `${row} ${label}`).sort();
    const tested = json.reference.checks.filter(({ test }) => test !== null);
    expect(names(tested)).toEqual(names(read("reference.json").checks));
  });

  test("a log", async () => {
    const result = await guardianJson("replay --arbiter per-report", stored("log.csv"));
    expect(episodesOf(result)).toEqual([[3.6, 5.2, "Brake"]]);
    expect(result.json.files[0]).toMatchObject({ unusedColumns: [], counts: { rows: 207 } });
  });
});

describe("the released columns keep their places", () => {
  const headerOf = (text) => `${text.split("\n")[0]},`;
  const startingWith = (header) => new RegExp(`^${header},`);

  test("in an export", async () => {
    await guardian("metrics --trials 1 --scenario cut-in --export", path("runs.csv"));
    expect(headerOf(readFileSync(path("runs.csv"), "utf8"))).toMatch(
      startingWith(
        "arbiter,scenario,seed,firstWarnTtcS,firstBrakeTtcS,warnLatencyCycles,brakeLatencyCycles," +
          "warnErrorCycles,brakeErrorCycles,earlyAlert,endsInBrake,changes,finish,impactKph," +
          "leastGapM,warnLeadS,releaseDelayS,brakeOnsets,alertEpisodes,tooClose,needlessAlerts," +
          "overSpeed,label",
      ),
    );
  });

  test("in a traced log", async () => {
    await guardian("trace --scenario cut-in --log", path("log.csv"));
    const [released] = readFileSync(stored("log.csv"), "utf8").split("\n");
    expect(headerOf(readFileSync(path("log.csv"), "utf8"))).toMatch(startingWith(released));
  });

  test("in a replay's decisions", async () => {
    expect(headerOf((await guardian("replay --format csv", stored("log.csv"))).stdout)).toMatch(
      startingWith("run,time_s,decision,reason,range_m,range_rate_mps,ttc_s,ego_speed_mps,file"),
    );
  });
});

// The browser tests open each of these in the built site.
test.each("benefit ccrb lab logs protocols replay robustness safety timing tradeoff".split(" "))(
  "the address pages/%s still has a page",
  (name) => {
    expect(["md", "md.ts"].some((ending) => existsSync(`src/pages/${name}.${ending}`))).toBe(true);
  },
);
