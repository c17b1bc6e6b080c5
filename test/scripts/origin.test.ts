import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { CRASH_TABLE, guardian, guardianJson } from "./in-process.js";
import { scratch } from "./scratch.js";

const { write } = scratch();
const { version } = JSON.parse(readFileSync("package.json", "utf8"));
const sha256 = createHash("sha256").update(readFileSync("examples/streak.ts")).digest("hex");
const log = write("log.csv", "time_s,range_m,range_rate_mps,ego_speed_mps\n0,50,-5,9\n1,45,-5,9\n");
const crashes = write("crashes.csv", CRASH_TABLE);
const FEW = "--trials 1 --scenario cut-in";

describe.each([
  [`metrics ${FEW}`, "text markdown junit"],
  [`compare examples/streak.ts ${FEW} --param-a brakeTtcS=1`, "text markdown junit"],
  ["protocol un-r152 --trials 1", "text markdown junit"],
  [`crashes ${crashes}`, "text markdown"],
  ["search --budget 500", "text markdown"],
  [`sweep ${FEW} --param brakeTtcS=1,2 --crashes ${crashes} --drives ${log}`, "text markdown"],
  ["trace --scenario cut-in", "text"],
  [`replay ${log} --simulate-sensors`, "text csv"],
])("%s names what would reproduce it", (words, formats) => {
  const command = `${words} --arbiter examples/streak.ts --param warnTtcS=3.25 --param radarReachM=77 --seed 41`;

  test.each(formats.split(" "))("in %s", async (format) => {
    const { stdout, stderr } = await guardian(command, "--format", format);
    const facts = [`guardian ${version}, code `, sha256, "warnTtcS=3.25", "neededCycles=3"];
    for (const fact of [...facts, "basic, but for radarReachM=77"]) {
      expect(format === "csv" ? stderr : stdout).toContain(fact);
    }
    expect(stdout + stderr).toMatch(/Seeds.{0,30}41/);
  });

  test("in JSON", async () => {
    const { json } = await guardianJson(command);
    expect(json.b ?? json).toMatchObject({
      version,
      codeVersion: expect.stringMatching(/^[0-9a-f]{8}$/),
      arbiterFiles: [{ file: "examples/streak.ts", sha256 }],
      parameters: { warnTtcS: 3.25, neededCycles: 3 },
    });
  });
});

test("a settings file may name its preset, which --sensors goes over", async () => {
  const file = write("road.json", { version: 1, preset: "road" });
  const sensorsWith = async (...more) =>
    (await guardianJson(`metrics ${FEW} --settings ${file}`, ...more)).json.sensors;
  expect([await sensorsWith(), await sensorsWith("--sensors", "basic")]).toEqual(["road", "basic"]);
});

const settings = (name, content) => `--settings ${write(name, { version: 1, ...content })}`;

test.each([
  ["metrics --arbiter gaurdian", "guardian"],
  ["metrics --scenario panic-stop", "road/panic-stop"],
  ["metrics --scenario hard-breaking", "hard-braking"],
  ["metrics --suite raod", "road"],
  ["metrics --sensors Road", "road"],
  ["metrics --format markdwn", "markdown"],
  ["protocol fmvss127", "fmvss-127"],
  ["metrics --param warnTtc=3", "warnTtcS"],
  ["metrics --param radarReach=3", "sensors.radarReachM"],
  ["metrics --param car.decelMps=3", "decelMps2"],
  [`metrics ${settings("a.json", { presset: "road" })}`, "preset"],
  [`metrics ${settings("b.json", { preset: "rode" })}`, "road"],
  [`metrics ${settings("c.json", { sensors: { radarreachm: 5 } })}`, "radarReachM"],
  [`metrics ${settings("d.json", { arbiter: { brakeTTC: 2 } })}`, "brakeTtcS"],
  [`replay ${log} --column range=x`, "range_m"],
  [`replay ${log} --column range_m=rnage_m`, "range_m"],
])("%s is answered with %s", async (words, name) => {
  await expect(guardian(words)).rejects.toThrow(`(did you mean ${name}?)`);
});

test("a name that is near to none gets no guess", async () => {
  await expect(guardian("metrics --arbiter zebra")).rejects.not.toThrow("did you mean");
});
