import fc from "fast-check";
import lz4 from "lz4js";
import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { UnreadableFile } from "../../../src/lib/input-error.js";
import { unpackersFor } from "../../../src/lib/logs/formats/mcap/unpack.js";
import { parseMappingFile } from "../../../src/lib/logs/mapping/mapping-file.js";
import {
  approachCsv,
  approachMessages,
  bag,
  BAG_OPTIONS,
  inputsOf,
  replayFiles,
  track,
} from "./files.js";

const MESSAGES = approachMessages();
const TRACKS = "radar_msgs/msg/RadarTracks";
const ANSWER = inputsOf(await replayFiles({ "a.csv": approachCsv() }));
const replayBag = (bytes, options = BAG_OPTIONS) => replayFiles({ "a.mcap": bytes }, options);

const withLz4 = (data) => ({ compression: "lz4", compressedData: lz4.compress(data) });
/** A zstd frame of one stored block. */
function withZstd(data) {
  const header = Buffer.from([0x28, 0xb5, 0x2f, 0xfd, 0, 0x50, 0, 0, 0]);
  header.writeUIntLE(8 * data.length + 1, 6, 3);
  return { compression: "zstd", compressedData: Buffer.concat([header, data]) };
}

test.each([
  ["plain chunks", MESSAGES, {}],
  ["zstd", MESSAGES, { compressChunk: withZstd }],
  ["lz4", MESSAGES, { compressChunk: withLz4 }],
  ["no chunks", MESSAGES, { useChunks: false }],
  ["no message index", MESSAGES, { useMessageIndex: false }],
  ["no statistics", MESSAGES, { useStatistics: false }],
  ["one topic after the other", MESSAGES.toSorted((a, b) => a[1].localeCompare(b[1])), {}],
])("a bag with %s gives the arbiter what the CSV does", async (_, messages, options) => {
  const log = await replayBag(await bag(messages, options));
  expect([inputsOf(log), log.warnings]).toEqual([ANSWER, []]);
});

test("the mapping for RadarTracks reads a list of any length, with its UUIDs as ids", async () => {
  const file = "examples/mappings/ros2-radar-tracks.json";
  const lists = [[track(7, 30, -1, 2), track(9, 50, 0)], [], [track(9, 50, 0)]];
  const bytes = await bag(lists.map((tracks, i) => [i / 20, "/radar/tracks", TRACKS, { tracks }]));
  const { frames } = await replayBag(bytes, parseMappingFile(file, readFileSync(file, "utf8")));
  expect(frames.map(({ reports }) => reports)).toMatchObject([
    [{ objectId: -1, rangeM: 30, rangeRateMps: -1, lateralM: 2 }, { objectId: -2 }],
    [],
    [{ objectId: -2, rangeM: 50 }],
  ]);
});

test.each(["true", "1"])("a flag in a list may be tested against %s", async (value) => {
  const options = `${BAG_OPTIONS} --empty-if /radar/tracks.tracks[*].valid=${value}`;
  expect((await replayBag(await bag(MESSAGES), options)).counts.emptySlots).toBe(100);
});

test("with no mapping, it lists the topics, and proposes one", async () => {
  const { message, proposal } = await replayBag(await bag(MESSAGES), "").catch((error) => error);
  expect(message).toContain("/wheels (demo/msg/Wheels, 20 Hz): speeds[*]");
  expect((await replayBag(await bag(MESSAGES), proposal)).reports).toHaveLength(100);
});

test.each([
  [{ encoding: "ros2idl" }, BAG_OPTIONS, /not read since it is defined in ros2idl/],
  [{}, BAG_OPTIONS.replace("[1]", "[*]"), /message 1: \/wheels.speeds\[\*\] is a list; choose one/],
  [
    {},
    BAG_OPTIONS.replace("velocity", "velocty"),
    /did you mean \/radar\/tracks.tracks\[\*\].velocity.x/,
  ],
  [{ compressChunk: (data) => ({ compression: "bz2", compressedData: data }) }, BAG_OPTIONS, /bz2/],
])("%j with %s is refused by name", async (how, options, message) => {
  await expect(replayBag(await bag(MESSAGES, how), options)).rejects.toThrow(message);
});

test("a type that contains itself is refused", async () => {
  const types = { "a/msg/A": `a/B b\n${"=".repeat(80)}\nMSG: a/B\na/B b\na/B c` };
  const bytes = await bag([[0, "/a", "a/msg/A", new Uint8Array(4)]], { types });
  await expect(replayBag(bytes)).rejects.toThrow(/its definition is too large/);
});

test("a message that does not fit its type is counted, with a warning", async () => {
  const strays = [6, 60].map((bytes) => [5, "/wheels", "demo/msg/Wheels", new Uint8Array(bytes)]);
  const log = await replayBag(await bag([...MESSAGES, ...strays]));
  expect(log).toMatchObject({
    counts: { damaged: 2 },
    warnings: [expect.stringMatching(/message 201/)],
  });
});

test.each([0, 5000])(
  "a bag that is cut off, and then has %s zeros, gives its whole chunks",
  async (zeros) => {
    const bytes = await bag(MESSAGES, { compressChunk: withLz4 });
    const log = await replayBag(
      Buffer.concat([bytes.subarray(0, bytes.length / 2), Buffer.alloc(zeros)]),
    );
    expect(log.frames.length).toBeGreaterThan(40);
    expect(inputsOf(log).slice(0, -1)).toEqual(ANSWER.slice(0, log.frames.length - 1));
    expect(log.warnings).toEqual([expect.stringMatching(/cut off after message/)]);
    await expect(replayBag(bytes.subarray(0, 100))).rejects.toThrow(/cut off before its first/);
  },
);

test.each(["zstd", "lz4"])("a %s chunk past the limit is refused before it is unpacked", (name) => {
  expect(() => unpackersFor("a.mcap")[name](new Uint8Array(9), 256_000_001n)).toThrow(
    /over 256 MB/,
  );
});

test("an lz4 chunk that is larger than it claims is refused", () => {
  expect(() => unpackersFor("a.mcap").lz4(lz4.compress(new Uint8Array(1e6)), 100n)).toThrow(
    /not of the size/,
  );
});

test("an lz4 block may be stored, and have a checksum after it", () => {
  const frame = Buffer.from(
    "04224d18" + "704000" + "02000080" + "0708" + "ffffffff" + "00000000",
    "hex",
  );
  expect([...unpackersFor("a.mcap").lz4(frame, 2n)]).toEqual([7, 8]);
});

test.each([withLz4, withZstd])(
  "a bag with any bytes changed gives true reports, or is refused",
  async (compressChunk) => {
    const whole = await bag(approachMessages(30), { compressChunk });
    await fc.assert(
      fc.asyncProperty(
        fc.array(fc.tuple(fc.nat(whole.length - 1), fc.nat(255)), { maxLength: 4 }),
        async (edits) => {
          const bytes = Buffer.from(whole);
          for (const [at, value] of edits) bytes[at] = value;
          const { reports = [] } = await replayBag(bytes).catch((error) => {
            expect(error).toBeInstanceOf(UnreadableFile);
            return {};
          });
          expect(reports.filter(({ rangeM }) => (90 - rangeM) % 0.75 !== 0)).toEqual([]);
        },
      ),
      { seed: 1, numRuns: 200 },
    );
  },
);
