import { readFileSync, writeFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { describe, expect, test } from "vitest";
import { CLEAN, DOUBTFUL, UNMAPPED } from "../logs/shapes.js";
import { guardian, guardianJson } from "./in-process.js";
import { scratch } from "./scratch.js";

const { path, write } = scratch();
const SWEEP = "sweep --param warnTtcS=2,3 --scenario empty-road --trials 1";
const clean = write("clean.csv", CLEAN);
const summaryOf = async (...args) => (await guardianJson(...args)).json.summary;

test("a gzipped log reads like the plain one", async () => {
  writeFileSync(path("clean.csv.gz"), gzipSync(CLEAN));
  expect(await summaryOf("replay", path("clean.csv.gz"))).toEqual(await summaryOf("replay", clean));
});

test("a log that could not be judged says so in every format", async () => {
  const file = write("slow.csv", DOUBTFUL["1 Hz"][0]);
  const { stdout, stderr } = await guardian("replay", file);
  expect(stdout).toMatch(/usable track was in path for 0%[^]*Warning: .*sampled every 1 s/);
  expect(stderr).toMatch(/^warning: .*slow.csv: .*--simulate-sensors/);
  expect((await guardian("replay --format csv", file)).stderr).toContain("sampled every 1 s");
  expect((await guardianJson("replay", file)).json.files).toMatchObject([
    { summary: { trackedShare: 0 }, warnings: [expect.stringContaining("1 Hz")] },
  ]);
});

describe("a folder with unreadable files", () => {
  write("mixed/a-notes.csv", "name,colour\nAda,red\n");
  write("mixed/b.csv", CLEAN);
  writeFileSync(path("mixed/c.csv.gz"), gzipSync(CLEAN).subarray(0, 300));
  write("mixed/d.csv", `${CLEAN}6,far,-20,20\n`);

  test("gives the rest, lists the failures and exits 2", async () => {
    const { json, code } = await guardianJson("replay", path("mixed"));
    expect([json.summary, code]).toEqual([await summaryOf("replay", clean), 2]);
    expect(json.failures).toMatchObject([
      { file: path("mixed/a-notes.csv"), message: expect.stringContaining("no column") },
      { message: expect.stringMatching(/cannot unpack .*c.csv.gz/) },
      { message: expect.stringMatching(/d.csv, line 121/) },
    ]);
    expect((await guardian("replay", path("mixed"))).stdout).toContain("3 logs could not be read");
  });

  test("is refused as drives for a study", async () => {
    await expect(guardian(`${SWEEP} --drives`, path("mixed"))).rejects.toThrow(/a-notes.csv/);
  });

  test("gives the same result on any number of threads", async () => {
    const [one, three] = [
      await guardian("replay --json --workers 1", path("mixed")),
      await guardian("replay --json --workers 3", path("mixed")),
    ];
    expect(three).toEqual(one);
  });
});

describe("one drive in several files", () => {
  const [header, ...lines] = CLEAN.split("\n");
  const parts = [
    write("split/part-9.csv", [header, ...lines.slice(0, 100)].join("\n")),
    write("split/part-10.csv", [header, ...lines.slice(100)].join("\n")),
  ];

  test("gets a warning that names --join", async () => {
    expect((await guardian("replay", path("split"))).stderr).toMatch(/part-10.csv: .*--join/);
  });

  test("is joined from its folder or from its files", async () => {
    const whole = await summaryOf("replay", clean);
    expect(await summaryOf("replay --join", path("split"))).toEqual(whole);
    expect(await summaryOf("replay --join", ...parts)).toEqual(whole);
  });

  test("is refused in the wrong order", async () => {
    await expect(guardian("replay --join", parts[1], parts[0])).rejects.toThrow(
      /part-9.csv, line 2: time runs backwards/,
    );
  });
});

describe("a saved mapping", () => {
  const file = write("drives/a.csv", UNMAPPED["blank gaps beside the lead's speed"][0]);
  const options = "--column range_m=gap --derive-rate --column ego_speed_mps=own_speed";

  test("serves the command and the site's drives", async () => {
    const first = await guardian(`replay ${options} --save-mapping`, path("m.json"), file);
    expect(first.stdout).toContain("The range rate is derived");
    expect(await guardian("replay --mapping", path("m.json"), file)).toEqual(first);
    const { json } = await guardianJson(
      `${SWEEP} --mapping`,
      path("m.json"),
      "--drives",
      path("drives"),
    );
    expect(json.points[0].driving.brakeEpisodes).toBe(1);
  });

  test("never replaces a log", async () => {
    const before = readFileSync(file, "utf8");
    await expect(guardian(`replay ${options} --save-mapping`, file, file)).rejects.toThrow(/a.csv/);
    expect(readFileSync(file, "utf8")).toBe(before);
  });
});

test("labels are scored, and are no log even when they lie in its folder", async () => {
  write("labelled/drive.csv", CLEAN);
  const labels = write("labelled/events.csv", "from_s,to_s\n1,5.9\n");
  const { json, code } = await guardianJson("replay --labels", labels, path("labelled"));
  expect([json.labels, code]).toMatchObject([{ events: 1, caught: 1, falseBrakes: 0 }, 0]);
  expect((await guardian("replay --labels", labels, clean)).stdout).toContain("Caught 1 of 1");
});
