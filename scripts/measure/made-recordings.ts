// A drive of any length in each format: 16 radar tracks at 20 Hz, and the car's speed at 100 Hz.
import rosmsg from "@foxglove/rosmsg";
import serialization from "@foxglove/rosmsg2-serialization";
import { McapWriter } from "@mcap/core";
import { fileWriter, ParquetWriter, schemaFromColumnData } from "hyparquet-writer";
import { closeSync, openSync, writeFileSync, writeSync } from "node:fs";

const SLOTS = [...Array(16).keys()];
const SPEEDS_PER_CYCLE = 5;
/** With the tracks and the speeds, 10 million frames an hour. */
const OTHER_FRAMES_PER_CYCLE = 118;
const CYCLES_PER_ROW_GROUP = 2400;
const SPEED_MPS = 25;

/** A lead, and traffic in the lanes beside it. */
function trackAt(cycle: number, slot: number): [rangeM: number, rateMps: number, lateralM: number] {
  const phase = cycle / 200 + slot;
  return [
    40 + 6 * slot + 10 * Math.sin(phase),
    Math.cos(phase),
    slot === 0 ? 0 : 3.5 * (-1) ** slot,
  ];
}

/** Each writes the file, and returns the options that read it. */
type Maker = (file: string, cycles: number) => string[] | Promise<string[]>;

const columnOptions = (columns: Record<string, string>): string[] =>
  Object.entries(columns).flatMap((pair) => ["--column", pair.join("=")]);

const canMaker =
  (start: string, lineOf: (time: string, id: string, bytes: string[]) => string): Maker =>
  (file, cycles) => {
    const signal = (name: string, at: number): string =>
      ` SG_ ${name} : ${16 * at + 7}|16@0- (0.01,0) [0|0] "" X\n`;
    const tracks = SLOTS.map(
      (slot) => `BO_ ${512 + slot} TRACK_${slot}: 8 X\n${["X", "V", "Y"].map(signal).join("")}`,
    );
    writeFileSync(`${file}.dbc`, `BO_ 256 CAR: 8 X\n${signal("SPEED", 0)}${tracks.join("")}`);
    const bytesOf = (values: number[]): string[] =>
      [0, 1, 2, 3].flatMap(
        (at) =>
          (Math.round(100 * (values[at] ?? 0)) & 0xffff)
            .toString(16)
            .padStart(4, "0")
            .match(/../g) ?? [],
      );
    const others = Array.from({ length: OTHER_FRAMES_PER_CYCLE }, (_, at): [number, string[]] => [
      768 + at,
      bytesOf([at]),
    ]);
    const speeds = Array<[number, string[]]>(SPEEDS_PER_CYCLE).fill([256, bytesOf([SPEED_MPS])]);
    const descriptor = openSync(file, "w");
    writeSync(descriptor, start);
    for (let cycle = 0; cycle < cycles; cycle++) {
      const frames = [
        ...speeds,
        ...SLOTS.map((slot): [number, string[]] => [512 + slot, bytesOf(trackAt(cycle, slot))]),
        ...others,
      ];
      const lines = frames.map(([id, bytes], at) =>
        lineOf((cycle / 20 + at / 3000).toFixed(6), id.toString(16), bytes),
      );
      writeSync(descriptor, lines.join(""));
    }
    closeSync(descriptor);
    const columns = {
      range_m: "TRACK_*.X",
      range_rate_mps: "TRACK_*.V",
      lateral_m: "TRACK_*.Y",
      ego_speed_mps: "CAR.SPEED",
    };
    return ["--dbc", `${file}.dbc`, ...columnOptions(columns)];
  };

const makeBag: Maker = async (file, cycles) => {
  const descriptor = openSync(file, "w");
  let written = 0n;
  const write = (bytes: Uint8Array): Promise<void> =>
    Promise.resolve(void (written += BigInt(writeSync(descriptor, bytes))));
  const writer = new McapWriter({ writable: { write, position: () => written } });
  await writer.start({ profile: "ros2", library: "guardian" });
  async function publisher(
    topic: string,
    definition: string,
  ): Promise<(timeS: number, value: object) => Promise<void>> {
    const schemaId = await writer.registerSchema({
      name: `made/msg${topic}`,
      encoding: "ros2msg",
      data: Buffer.from(definition),
    });
    const channelId = await writer.registerChannel({
      topic,
      schemaId,
      messageEncoding: "cdr",
      metadata: new Map(),
    });
    const encoder = new serialization.MessageWriter(rosmsg.parse(definition, { ros2: true }));
    return (timeS, value) =>
      writer.addMessage({
        channelId,
        sequence: 0,
        logTime: BigInt(Math.round(1e9 * timeS)),
        publishTime: 0n,
        data: encoder.writeMessage(value),
      });
  }
  const [radar, car] = [
    await publisher("/radar", "float64[] x\nfloat64[] v\nfloat64[] y"),
    await publisher("/car", "float64 speed"),
  ];
  for (let cycle = 0; cycle < cycles; cycle++) {
    const [x, v, y] = [0, 1, 2].map((at) => SLOTS.map((slot) => trackAt(cycle, slot)[at]));
    await radar(cycle / 20, { x, v, y });
    for (let at = 0; at < SPEEDS_PER_CYCLE; at++)
      await car(cycle / 20 + at / 100, { speed: SPEED_MPS });
  }
  await writer.end();
  closeSync(descriptor);
  return columnOptions({
    range_m: "/radar.x[*]",
    range_rate_mps: "/radar.v[*]",
    lateral_m: "/radar.y[*]",
    ego_speed_mps: "/car.speed",
  });
};

const makeTable: Maker = async (file, cycles) => {
  const names = ["time_s", "object_id", "ego_speed_mps", "range_m", "range_rate_mps", "lateral_m"];
  const columnsOf = (rows: number[][]): { name: string; type: "DOUBLE"; data: number[] }[] =>
    names.map((name, at) => ({ name, type: "DOUBLE", data: rows.map((row) => row[at]) }));
  const writer = new ParquetWriter({
    writer: fileWriter(file),
    schema: schemaFromColumnData({ columnData: columnsOf([]) }),
  });
  for (let first = 0; first < cycles; first += CYCLES_PER_ROW_GROUP) {
    const rows = Array.from({ length: CYCLES_PER_ROW_GROUP }, (_, at) =>
      SLOTS.map((slot) => [(first + at) / 20, slot, SPEED_MPS, ...trackAt(first + at, slot)]),
    ).flat();
    await writer.write({ columnData: columnsOf(rows), rowGroupSize: rows.length });
  }
  await writer.finish();
  return [];
};

export const MAKERS: Record<string, Maker> = {
  candump: canMaker("", (time, id, bytes) => `(${time}) can0 ${id}#${bytes.join("")}\n`),
  ASC: canMaker(
    "base hex  timestamps absolute\n",
    (time, id, bytes) => ` ${time} 1  ${id}  Rx   d 8 ${bytes.join(" ")}\n`,
  ),
  MCAP: makeBag,
  Parquet: makeTable,
};
