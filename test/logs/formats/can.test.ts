import fc from "fast-check";
import { gzipSync } from "node:zlib";
import { writeFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { openLog } from "../../../src/host/open-log.js";
import { UnreadableFile } from "../../../src/lib/input-error.js";
import { optionsOf } from "../../../src/lib/logs/mapping/mapping.js";
import { scratch } from "../../scripts/scratch.js";
import { times } from "../replay.js";
import {
  approachCsv,
  approachFrames,
  asc,
  ascLine,
  CAN_OPTIONS,
  candump,
  DBC,
  inputsOf,
  replayFiles,
} from "./files.js";

const { path, write } = scratch();
const FRAMES = approachFrames();
const ANSWER = inputsOf(await replayFiles({ "a.csv": approachCsv() }));
const replayCan = (log, options = CAN_OPTIONS, dbc = DBC, more = {}) =>
  replayFiles({ "a.log": log, "car.dbc": dbc }, options, more);
const lines = (make) => FRAMES.map(make).join("\n") + "\n";
const spaced = (hex) => hex.match(/../g).join(" ");
const decimal = (hex) =>
  hex
    .match(/../g)
    .map((byte) => parseInt(byte, 16))
    .join(" ");

const SHAPES = {
  "candump -l": candump(FRAMES),
  "candump with no last line break": candump(FRAMES).trim(),
  "python-can's log": candump(FRAMES).replaceAll("\n", " R\r\n"),
  "candump with dots": lines(
    ([t, id, hex]) => `(${t.toFixed(6)}) can0 ${id}#${hex.match(/../g).join(".")}`,
  ),
  "CAN FD in candump": lines(
    ([t, id, hex]) => `(${t.toFixed(6)}) can0 ${id}##1${hex.padEnd(128, "a")}`,
  ),
  "candump -ta": lines(
    ([t, id, hex]) => ` (${t.toFixed(6)})  can0  ${id}   [${hex.length / 2}]  ${spaced(hex)}`,
  ),
  ASC: asc(FRAMES.map(ascLine)),
  "ASC with names for ids": asc(
    FRAMES.map(
      ([t, id, hex]) =>
        `${ascLine([t, "ACC", hex])}  Length = 1 BitCount = 2 ID = ${parseInt(id, 16)}`,
    ),
  ),
  "ASC in decimal": asc(
    FRAMES.map(
      ([t, id, hex]) =>
        `${t.toFixed(6)} 1 ${parseInt(id, 16)} Tx d ${hex.length / 2} ${decimal(hex)}`,
    ),
    "dec timestamps absolute",
  ),
  "ASC with relative times": asc(
    FRAMES.map(([t, ...rest], i) => ascLine([t - (FRAMES[i - 1]?.[0] ?? 0), ...rest])),
    "hex timestamps relative",
  ),
  "CAN FD in ASC": asc(
    FRAMES.map(
      ([t, id, hex], i) =>
        `${t.toFixed(6)} CANFD 1 Rx ${id} ${i % 2 ? "Name" : ""} 1 0 9 12 ${spaced(hex.padEnd(24, "0"))} 104812 132 323000`,
    ),
  ),
};

test.each(Object.keys(SHAPES))("%s gives the arbiter what the CSV does", async (shape) => {
  const log = await replayCan(SHAPES[shape]);
  expect(inputsOf(log)).toEqual(ANSWER);
  expect(log).toMatchObject({ warnings: [], counts: { rows: 300, emptySlots: 100, malformed: 0 } });
});

test.each([
  [
    "candump",
    `(0.0) can0 20000004#0004000000000000\n(0.0) can0 200#R5\n(0.0) can0 00000200#0100000001\n${candump(FRAMES)}`,
  ],
  [
    "ASC",
    asc([
      "0.0 1 ErrorFrame",
      "0.0 1 200 Rx r 5",
      "0.0 1 200x Rx d 5 01 00 00 00 01",
      "0.0 1 Statistic: D 0 R 0",
      ...FRAMES.map(ascLine),
    ]),
  ],
])(
  "in %s, error, remote and extended frames are counted, and never read as the lead",
  async (_, text) => {
    const log = await replayCan(text);
    expect(inputsOf(log)).toEqual(ANSWER);
    expect(log).toMatchObject({
      warnings: [],
      counts: { errorFrames: 1, remoteFrames: 1, otherFrames: 1 },
    });
  },
);

test("a DBC in a Windows encoding, or with a byte-order mark, reads the same", async () => {
  const text = `${DBC.slice(DBC.indexOf("BO_"))}CM_ "Kühler, in °C";\n`.replaceAll("\n", "\r\n");
  for (const dbc of [Buffer.from(text, "latin1"), `\uFEFF${text}`])
    expect(inputsOf(await replayCan(candump(FRAMES), CAN_OPTIONS, dbc))).toEqual(ANSWER);
});

test("a condition may use the DBC's word for a value", async () => {
  const options = CAN_OPTIONS.replaceAll("LEAD_*", "LEAD_1").replace("VALID=0", "VALID=tracked");
  expect((await replayCan(candump(FRAMES), options)).counts.emptySlots).toBe(100);
});

describe("a value that the DBC has a word for", () => {
  const options = CAN_OPTIONS.replace("--empty-if LEAD_*.VALID=0", "");
  const replayWith = (word) =>
    replayCan(candump(FRAMES), options, `${DBC}VAL_ 513 RANGE 65535 "${word}" ;`);

  test.each(["SNA", "Not available", "N/A", "SensorError", "FAULT", "Mono_Error", "NO_TARGET"])(
    "is blank, and no object, if that is %s",
    async (word) => {
      const log = await replayWith(word);
      expect([inputsOf(log), log.counts.blankRanges]).toEqual([ANSWER, 100]);
    },
  );

  test.each(["Default", "No error", "NO_FAULT", "Not_Faulted", "ErrorFree"])(
    "is a number if that is %s",
    async (word) => {
      expect((await replayWith(word)).counts.blankRanges).toBe(0);
    },
  );
});

describe("signals at their own rates", () => {
  test.each(["CAR.SPEED=72", "CAR.SPEED!=0"])(
    "--only %s judges other messages by its latest value",
    async (condition) => {
      const frames = FRAMES.map(([t, id, hex]) => [t, id, id === "100" && t >= 2 ? "0000" : hex]);
      expect(
        inputsOf(await replayCan(candump(frames), `${CAN_OPTIONS} --only ${condition}`)),
      ).toEqual(ANSWER.slice(0, 40));
    },
  );

  test("the car's speed holds for 1 s, and is then not known", async () => {
    const { frames } = await replayCan(
      candump(FRAMES.filter(([t, id]) => id !== "100" || t < 1.01)),
    );
    expect(frames.findLast(({ ego }) => ego).cycle).toBe(40);
  });

  test("a radar that falls silent does not make a quiet drive", async () => {
    const { warnings } = await replayCan(
      candump(FRAMES.filter(([t, id]) => id === "100" || t < 2)),
    );
    expect(warnings).toEqual([
      expect.stringMatching(/^3.0 s could not be judged, since no sensor sent/),
    ]);
  });

  test("a radar that falls silent during an approach gets a warning, however short a part that is", async () => {
    const quiet = times(1000, (i) => [
      [5 + i / 20, "100", "201c"],
      [5 + i / 20, "201", "ffff000000"],
    ]);
    const frames = [...FRAMES.filter(([t, id]) => id === "100" || t < 2), ...quiet.flat()];
    expect((await replayCan(candump(frames))).warnings).toEqual([
      expect.stringMatching(
        /^no sensor sends .* from 1700000001.95 s, with an object 4.0 s from contact/,
      ),
    ]);
  });

  test("a column in another message than its range gets a warning", async () => {
    const options = `${CAN_OPTIONS.replaceAll("LEAD_*", "LEAD_1")} --column lateral_m=LEAD_2.RANGE`;
    expect((await replayCan(candump(FRAMES), options)).warnings).toContainEqual(
      expect.stringMatching(/^LEAD_2.RANGE never comes in the same record as a range/),
    );
  });

  test("as the truth about one lead, other messages do not make it vanish", async () => {
    const { frames } = await replayCan(candump(FRAMES.slice(1)), CAN_OPTIONS, DBC, {
      sensorSeed: 1,
    });
    expect(frames.map(({ truth }) => truth?.rangeM)).toEqual(
      frames.map((_, i) => expect.closeTo(90 - 0.75 * i, 3)),
    );
    expect(frames.at(-1).ego.speedMps).toBeCloseTo(20);
  });

  test("as the truth, a lead whose messages stop has gone, and a second one is refused", async () => {
    const asTruth = (frames) => replayCan(candump(frames), CAN_OPTIONS, DBC, { sensorSeed: 1 });
    const { frames } = await asTruth(FRAMES.filter(([t, id]) => id !== "200" || t < 2));
    expect(frames.findLast(({ truth }) => truth).cycle).toBe(39);
    const two = FRAMES.map(([t, id, hex]) => [t, id, id === "201" ? "1000000001" : hex]);
    await expect(asTruth(two)).rejects.toThrow(/a second object/);
  });
});

describe("damage", () => {
  test.each(["candump -l", "ASC", "ASC in decimal"])(
    "%s, cut anywhere, gives only what came before",
    async (shape) => {
      const text = SHAPES[shape];
      for (let end = 3000; end < 3150; end++) {
        const log = await replayCan(text.slice(0, end));
        const ranges = log.reports.map(({ rangeM }) => rangeM);
        expect(ranges).toEqual(ranges.map((_, i) => 90 - 0.75 * i));
        expect(ranges.length).toBeGreaterThan(20);
        // A candump file that ends with a whole line looks like any other.
        const looksWhole = shape === "candump -l" && text.slice(end - 1, end + 1).includes("\n");
        expect(log.warnings).toEqual(
          looksWhole ? [] : [expect.stringMatching(/cut off after line/)],
        );
      }
    },
  );

  test("the zeros that a power loss leaves are a cut too", async () => {
    const log = await replayCan(candump(FRAMES) + "\0".repeat(100_000));
    expect([inputsOf(log), log.warnings]).toEqual([
      ANSWER,
      [expect.stringMatching(/cut off after line 300/)],
    ]);
  });

  test("a gzipped log that is cut off gives all that can be unpacked", async () => {
    writeFileSync(path("cut.log.gz"), gzipSync(candump(FRAMES)).subarray(0, -8));
    const options = CAN_OPTIONS.replace("car.dbc", write("car.dbc", DBC));
    const log = await replayFiles({ [path("cut.log.gz")]: "" }, options, { open: openLog });
    expect([inputsOf(log), log.warnings]).toEqual([ANSWER, [expect.stringMatching(/cut off/)]]);
  });

  test.each([
    ["(1700000009.0) can0 200#01", /where the frame is too short for LEAD_1/],
    ["(1700000009.0) can0 200#012", /where the line is no CAN frame/],
    ["(1700000009.0) can0 900#01", /where the line is no CAN frame/],
  ])("%s is counted, with a warning", async (line, warning) => {
    const log = await replayCan(`${candump(FRAMES)}${line}\n`);
    expect(log).toMatchObject({
      counts: { damaged: 1 },
      warnings: [expect.stringMatching(warning)],
    });
  });

  test.each(Object.keys(SHAPES))(
    "%s with any text put into it is read or refused, and nothing else",
    async (shape) => {
      const whole = SHAPES[shape].slice(0, 1500);
      const junk = fc.oneof(
        fc.string(),
        fc.constantFrom("\n", "#", " ", "x", "-", "99999999999999"),
      );
      await fc.assert(
        fc.asyncProperty(fc.array(fc.tuple(fc.nat(1500), fc.nat(5), junk)), async (edits) => {
          const text = edits.reduce(
            (all, [at, cut, put]) => all.slice(0, at) + put + all.slice(at + cut),
            whole,
          );
          const { reports = [] } = await replayCan(text).catch((error) => {
            expect(error).toBeInstanceOf(UnreadableFile);
            return {};
          });
          expect(reports.every(({ rangeM }) => rangeM >= 0 && rangeM <= 655.35)).toBe(true);
        }),
        { seed: 1, numRuns: 150 },
      );
    },
  );
});

describe("a log that cannot be read yet", () => {
  const twoBuses = candump(FRAMES, "can1") + candump([[5, "200", "0100000001"]]);
  const refusal = (...given) => replayCan(...given).then(expect.fail, (error) => error);

  test("with no DBC, it lists each bus's ids with their rates", async () => {
    expect((await refusal(candump(FRAMES), "")).message).toMatch(
      /can0, .*100 \(20 Hz\), 200 \(20 Hz\)[^]*--dbc can0=/,
    );
  });

  test("with no mapping, it lists the messages, and proposes one that works", async () => {
    const { message, proposal } = await refusal(candump(FRAMES), "--dbc car.dbc");
    expect(message).toContain(
      "LEAD_* (2 of them, bus can0, 20 Hz): RANGE [m], REL_SPEED [m/s], VALID",
    );
    expect(inputsOf(await replayCan(candump(FRAMES), proposal))).toEqual(ANSWER);
  });

  test.each(["car.dbc", "can7=car.dbc", "can0=car.dbc"])(
    "--dbc %s on two buses is refused, with the bus that fits",
    async (dbc) => {
      const { proposal } = await refusal(twoBuses, CAN_OPTIONS.replace("car.dbc", dbc));
      expect(optionsOf(proposal)[0]).toBe("--dbc can1=car.dbc");
      expect(inputsOf(await replayCan(twoBuses, proposal))).toEqual(ANSWER);
    },
  );

  test("one message from two buses is refused", async () => {
    const options = CAN_OPTIONS.replace("car.dbc", "can0=car.dbc --dbc can1=car.dbc");
    expect((await refusal(twoBuses, options)).message).toMatch(
      /LEAD_1 comes on both can1 and can0/,
    );
  });

  test("a mapped message that never comes is refused", async () => {
    const { message } = await refusal(candump(FRAMES.filter(([, id]) => id !== "100")));
    expect(message).toMatch(/no column CAR.SPEED/);
  });

  test("a unit that the DBC has, and the mapping lacks, gets a warning with the cure", async () => {
    const { warnings } = await replayCan(candump(FRAMES), CAN_OPTIONS.replace(":km/h", ""));
    expect(warnings).toEqual([
      expect.stringMatching(/the DBC has .*--column ego_speed_mps=CAR.SPEED:km\/h/),
    ]);
  });
});

test.each([
  ["\x1F\x8B\x08\0", /gzipped under another name.*ends in .gz/],
  ["LOGG\x90\0\0\0", /a BLF file.*logconvert/],
  ["MDF     4.10    ", /an MDF file.*asammdf/],
  ["#ROSBAG V2.0\n", /a ROS 1 bag.*rosbags-convert/],
  ["SQLite format 3\0", /ROS 2 bag, convert it/],
  ["\x28\xb5\x2f\xfd", /packed with zstd/],
  ["  can0  123   [2]  00 FF\n", /no times in seconds/],
])("a file that starts %j is refused by name", async (start, message) => {
  await expect(replayFiles({ drive: Buffer.from(start, "latin1") })).rejects.toThrow(message);
});

test("CSV in a file called .log is still CSV", async () => {
  expect(inputsOf(await replayFiles({ "a.log": approachCsv() }))).toEqual(ANSWER);
});
