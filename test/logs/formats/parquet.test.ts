import { parquetWriteBuffer } from "hyparquet-writer";
import { writeFileSync } from "node:fs";
import { expect, test } from "vitest";
import { guardianJson } from "../../scripts/in-process.js";
import { scratch } from "../../scripts/scratch.js";
import { times } from "../replay.js";
import { approachCsv, inputsOf, replayFiles } from "./files.js";

const { path, write } = scratch();
const ANSWER = inputsOf(await replayFiles({ "a.csv": approachCsv() }));
const column = (name, type, make, rows = 100) => ({ name, type, data: times(rows, make) });
const parquet = (columnData, options = {}) =>
  new Uint8Array(parquetWriteBuffer({ columnData, rowGroupSize: 30, ...options }));
const replayTable = (bytes, options = "") => replayFiles({ "a.parquet": bytes }, options);

const TIME = column("time_s", "DOUBLE", (i) => i / 20);
const REST = [
  column("object_id", "INT32", () => 1),
  column("Range (m)", "FLOAT", (i) => 90 - 0.75 * i),
  column("range_rate_mps", "DOUBLE", () => -15),
  column("ego_speed_mps", "DOUBLE", (i) => (i % 10 === 0 ? 20 : i % 2 ? null : NaN)),
];

test.each([
  ["seconds", TIME, ""],
  ["timestamps", column("time_s", "TIMESTAMP", (i) => new Date(1.7e12 + 50 * i)), ""],
  [
    "whole nanoseconds",
    column("t", "INT64", (i) => 1_700_000_000_000_000_000n + 50_000_000n * BigInt(i)),
    "time_s=t:ns",
  ],
])("a table timed in %s gives the arbiter what the CSV does", async (_, time, options) => {
  const log = await replayTable(parquet([time, ...REST]), options);
  expect([inputsOf(log), log.warnings]).toEqual([ANSWER, []]);
});

test("where a flag marks empty slots, a time with no flag is a silent sensor", async () => {
  const early = (name, value) => column(name, "DOUBLE", (i) => (i < 40 ? value + i / 1000 : null));
  const columns = [early("range_m", 50), early("range_rate_mps", 0), early("valid", 1)];
  const bytes = parquet([TIME, ...columns]);
  expect((await replayTable(bytes)).warnings).toEqual([]);
  expect((await replayTable(bytes, "--empty-if valid=0")).warnings).toEqual([
    expect.stringMatching(/^3.0 s could not be judged/),
  ]);
});

test("a list of objects in each row is read as a ROS list is", async () => {
  const field = (name, type) => ({ name, type, repetition_type: "OPTIONAL" });
  const schema = [
    { name: "root", num_children: 2 },
    field("time_s", "DOUBLE"),
    { name: "tracks", repetition_type: "OPTIONAL", converted_type: "LIST", num_children: 1 },
    { name: "list", repetition_type: "REPEATED", num_children: 1 },
    { name: "element", repetition_type: "OPTIONAL", num_children: 2 },
    field("x", "DOUBLE"),
    field("vx", "DOUBLE"),
  ];
  const tracks = [
    [
      { x: 9, vx: -1 },
      { x: 20, vx: 2 },
    ],
    [],
    [{ x: 8, vx: -1 }],
  ];
  const bytes = parquet(
    [
      { name: "time_s", data: [0, 0.05, 0.1] },
      { name: "tracks", data: tracks },
    ],
    { schema },
  );
  const { frames } = await replayTable(bytes, "range_m=tracks[*].x\nrange_rate_mps=tracks[*].vx");
  expect(frames.map(({ reports }) => reports.map(({ rangeM }) => rangeM))).toEqual([
    [9, 20],
    [],
    [8],
  ]);
});

test("a condition meets a number that is stored in single precision", async () => {
  const bytes = parquet([TIME, ...REST, column("marker", "FLOAT", (i) => (i < 10 ? 327.64 : 0))]);
  expect((await replayTable(bytes, "--empty-if marker=327.64")).counts.emptySlots).toBe(10);
});

test("with no mapping, it lists the columns with their rates, and proposes one", async () => {
  const bytes = parquet([
    column("stamp_ms", "INT32", (i) => 50 * i),
    column("gap", "DOUBLE", (i) => (i % 2 ? null : 30)),
  ]);
  await expect(replayTable(bytes)).rejects.toThrow(
    /stamp_ms \(20 Hz\)\n.*gap \(9.9 Hz\)[^]*--column time_s=stamp_ms:ms/,
  );
});

test("a file that is cut off is refused, since its index has gone", async () => {
  await expect(replayTable(parquet([TIME, ...REST]).subarray(0, 900))).rejects.toThrow(
    /cut off or damaged/,
  );
});

test("a row group past the limit is refused before it is unpacked", async () => {
  // The writer records the length of what it compresses, so one column of a few long values is enough.
  const text = "x".repeat(130e6);
  const columns = [TIME, ...REST].map((one) => ({ ...one, data: one.data.slice(0, 2) }));
  const run = { name: "run", type: "STRING", data: [text, `${text}y`], encoding: "PLAIN" };
  const compressors = { ZSTD: () => new Uint8Array(1) };
  const bytes = parquet([...columns, run], { codec: "ZSTD", compressors, statistics: false });
  await expect(replayTable(bytes)).rejects.toThrow(/a row group is over 256 MB/);
});

test("ids of 64 bits stay apart", async () => {
  const ids = column("object_id", "INT64", (i) => 2n ** 60n + BigInt(i % 2));
  const { reports } = await replayTable(parquet([TIME, ids, ...REST.slice(1)]));
  expect(new Set(reports.map(({ objectId }) => objectId)).size).toBe(2);
});

test("beside CSV logs, a folder's other tables are passed over, and its logs are not", async () => {
  write("drives/a.csv", approachCsv());
  writeFileSync(path("drives/b.parquet"), parquet([TIME, ...REST]));
  writeFileSync(path("drives/weather.parquet"), parquet([TIME]));
  const { json, code } = await guardianJson("replay", path("drives"));
  expect([code, json.files.length, json.otherFiles]).toEqual([
    0,
    2,
    [path("drives/weather.parquet")],
  ]);
});
