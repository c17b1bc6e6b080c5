import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { readArrow } from "../../src/lib/files/run-arrow.js";
import { guardian, guardianJson } from "./in-process.js";
import { ROOT, scratch } from "./scratch.js";

const { path, write } = scratch();
const idsWith = (status, { rows }) => rows.filter((row) => row.status === status).map((r) => r.id);

describe("metrics", () => {
  test("guardian meets every row and exits 0", async () => {
    const { stdout, code } = await guardian("metrics --trials 100");
    expect(stdout).toMatch(/rows judged: every one is met.\n$/);
    expect(code).toBe(0);
  });

  test.each([
    ["per-report", "chatter"],
    ["always-warn", "empty-road-alerts"],
    ["brake-on-sight", "constant-lead-alerts"],
    ["silent", "ends-in-brake"],
  ])("the control %s exits 1, missing %s", async (arbiter, row) => {
    const { json, code } = await guardianJson("metrics --trials 5 --arbiter", arbiter);
    expect(idsWith("missed", json)).toContain(row);
    expect(code).toBe(1);
  });

  test("with --scenario the other rows are not run, and the table is called partial", async () => {
    const { stdout, code } = await guardian("metrics --trials 5 --scenario empty-road");
    expect(stdout).toMatch(/end in Brake .*not run/);
    expect(stdout).toContain("1 row judged: every one is met. The table is partial");
    expect(code).toBe(0);
  });

  test("--confidence is inconclusive with one trial too few, and passes with enough", async () => {
    const command = "metrics --scenario empty-road --arbiter silent --confidence 0.95 --trials";
    const few = await guardian(command, "132");
    expect(few.stdout).toContain("inconclusive: needs 133 trials");
    expect([few.code, (await guardian(command, "133")).code]).toEqual([1, 0]);
  });

  test("other sensors or another car are named beside the verdict", async () => {
    const file = write("wet.json", '\uFEFF{"version": 1,\r\n"car": {"decelMps2": 5}}');
    const { stdout } = await guardian("metrics --trials 1 --scenario cut-in --settings", file);
    expect(stdout).toMatch(/did not run.\nNot the default sensors and car: decelMps2 5.\n$/);
  });

  test("several settings files are merged in order, with --param over them", async () => {
    const first = write("first.json", {
      version: 1,
      arbiter: { brakeTtcS: 3 },
      car: { decelMps2: 5, deadTimeS: 1 },
    });
    const second = write("second.json", {
      version: 1,
      arbiter: { warnTtcS: 4 },
      car: { decelMps2: 6 },
    });
    const words = "metrics --trials 1 --scenario cut-in --param deadTimeS=0.5 --settings";
    expect((await guardianJson(words, first, "--settings", second)).json.settings).toEqual({
      arbiter: { brakeTtcS: 3, warnTtcS: 4 },
      car: { decelMps2: 6, deadTimeS: 0.5 },
    });
  });

  test("--suite road has the families' rows, on road sensors unless told otherwise", async () => {
    const { json, code } = await guardianJson("metrics --suite road --trials 1 --arbiter silent");
    expect([json.rows.length, json.sensors, code]).toEqual([32, "road", 1]);
    const basic = await guardianJson(
      "metrics --suite road --trials 1 --arbiter silent --sensors basic",
    );
    expect(basic.json.replays[0].command).toBe(
      "guardian trace --scenario road/overlap --seed 1 --arbiter silent --sensors basic",
    );
  });

  test("rows that an arbiter cannot take are not applicable, and the table is called partial", async () => {
    const { stdout } = await guardian("metrics --trials 1 --arbiter autoware");
    expect(stdout).toMatch(/end in Brake .*not applicable/);
    expect(stdout).toContain("The table is partial: some scenarios are not applicable");
  });

  test.each([
    ["--settings", "--save-reference"],
    ["--scenario", "--save-reference"],
    ["--reference", "--save-reference"],
  ])("the file of %s is never replaced by %s", async (input, output) => {
    const kind = { "--settings": "settings", "--scenario": "scenario", "--reference": "reference" }[
      input
    ];
    const text = readFileSync(`test/release/stored/${kind}.json`, "utf8");
    const file = write("input.json", text);
    await expect(guardian("metrics --trials 1", input, file, output, file)).rejects.toThrow(
      /also reads it/,
    );
    expect(readFileSync(file, "utf8")).toBe(text);
  });

  test("each example scenario adds a row, which guardian meets", async () => {
    const names = ["cut-in-in-fog", "lead-turns-off", "motorway-queue"];
    const files = names.flatMap((name) => ["--scenario", `${ROOT}examples/scenarios/${name}.json`]);
    const { json } = await guardianJson("metrics --trials 10", ...files);
    expect(idsWith("met", json)).toEqual(names.map((name) => `scenario:${name}`));
  });

  test("Markdown has the table, and JUnit a case a row with the replay commands", async () => {
    const command = "metrics --trials 1 --scenario empty-road --arbiter always-warn --format";
    const replay = "guardian trace --scenario empty-road --seed 1 --arbiter always-warn";
    const markdown = (await guardian(command, "markdown")).stdout;
    const junit = (await guardian(command, "junit")).stdout;
    expect(markdown).toMatch(/^\| 2 .* Empty-road runs with any alert .* MISSED +\|$/m);
    expect(markdown).toContain(`\n\n    ${replay}\n`);
    expect(junit).toMatch(/<testsuites tests="22" failures="1" errors="0">\n.* skipped="21"/);
    expect(junit).toContain(`>${replay}</failure>`);
  });
});

describe("a saved reference", () => {
  const command = "metrics --scenario empty-road --trials 50";

  test("passes a later, smaller run that is as good", async () => {
    await guardian("metrics --scenario empty-road --trials 200 --save-reference", path("r.json"));
    const { json, code } = await guardianJson(command, "--reference", path("r.json"));
    expect(json.reference.checks).toMatchObject([{ trials: 50, reference: { trials: 200 } }]);
    expect(code).toBe(0);
  });

  test("fails a run that has regressed, and says so last", async () => {
    const checks = [{ row: "empty-road-alerts", label: "empty-road", successes: 99, trials: 100 }];
    const file = write("good.json", { version: 1, arbiter: "a", settings: {}, seed: 1, checks });
    const { stdout, code } = await guardian(`${command} --arbiter always-warn --reference`, file);
    expect(stdout).toMatch(/0\/50 runs meet the target.*\n.*1 of 1 check regressed.\n$/);
    expect(code).toBe(1);
    await expect(
      guardian("metrics --scenario cut-in --trials 1 --reference", file),
    ).rejects.toThrow(/has none of the scenarios that ran/);
  });
});

describe("--export", () => {
  test("writes every run, over several batches, as CSV and as Arrow", async () => {
    const command = "metrics --scenario empty-road --arbiter silent --trials 1100 --export";
    await guardian(command, path("runs.csv"));
    await guardian(command, path("runs.arrow"));
    const [header, ...lines] = readFileSync(path("runs.csv"), "utf8").trim().split("\n");
    const { rows, metadata } = readArrow(readFileSync(path("runs.arrow")));
    const seeds = Array.from({ length: 1100 }, (_, index) => index + 1);
    expect(header).toContain(",label,sensors,lastChanceS,marginS,avoidable,earlyBrake,");
    expect(lines.map((line) => Number(line.split(",")[2]))).toEqual(seeds);
    expect(rows.map((row) => row.seed)).toEqual(seeds);
    expect(metadata.get("label")).toBe("simulation preview");
  });

  test.each(["old.csv", "old.arrow"])("leaves %s whole when the run fails", async (name) => {
    const file = write(name, "good");
    await expect(guardian("metrics --trials 1 --arbiter nobody --export", file)).rejects.toThrow(
      /unknown/,
    );
    expect(readFileSync(file, "utf8")).toBe("good");
  });
});
