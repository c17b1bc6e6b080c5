// Knows each format by how its files start, since a named file may have any extension.
import { UnreadableFile } from "../../input-error.js";
import type { LogReader } from "../reading/log-reader.js";
import { csvInto } from "./csv.js";
import { CutShort, textOf, type Bytes, type LogFile, type OpenFile } from "./log-file.js";

const HEAD_BYTES = 1024;

export interface Reading {
  file: LogFile;
  /** Its bytes, already begun, since a pipe gives them only once. */
  bytes: Bytes;
  /** For other files that it needs. */
  open: OpenFile;
  reader: LogReader;
}

type Read = (reading: Reading) => Promise<void>;

const refuse =
  (what: string, cure: string): Read =>
  ({ file }) =>
    Promise.reject(new UnreadableFile(`${file.name} is ${what}, which is not read. ${cure}`));

/** Each reader is loaded only when a file needs it. */
const FORMATS: [start: RegExp, read: Read][] = [
  [/^.MCAP0/s, async (reading) => (await import("./mcap/mcap.js")).readMcap(reading)],
  // Then comes a page's header, which is no text.
  [/^PAR1[^ -~]/, async (reading) => (await import("./parquet/parquet.js")).readParquet(reading)],
  [
    /^\s*\(-?\d+\.\d+\) +\S+ +(\w+#|.*\[\d+\])/m,
    async (reading) => (await import("./can/can-log.js")).readCandump(reading),
  ],
  [
    /^\s*base +(hex|dec)\b|^\s*\d+\.\d+ +(\d+ +\w+ +[RT]x +[dr]\b|CANFD )/im,
    async (reading) => (await import("./can/can-log.js")).readAsc(reading),
  ],
  [
    /^\s*(\([\d :.-]+\) +)?\w+ +[\dA-F]{3,8} +\[\d+\] /,
    refuse("a candump listing with no times in seconds", "Record with candump -l, or with -ta"),
  ],
  [
    /^LOGG.\0/s,
    refuse("a BLF file", "Convert it with python-can: python -m can.logconvert IN.blf OUT.asc"),
  ],
  [
    /^(MDF {5}|UnFinMF )/,
    refuse(
      "an MDF file",
      'Convert its CAN frames with python-can (python -m can.logconvert IN.mf4 OUT.asc), or its signals with asammdf: MDF("IN.mf4").export("parquet", "OUT.parquet")',
    ),
  ],
  [
    /^#ROSBAG V/,
    refuse(
      "a ROS 1 bag",
      "Convert it with rosbags: rosbags-convert --src IN.bag --dst OUT --dst-storage mcap",
    ),
  ],
  [
    /^SQLite format 3\0/,
    refuse(
      "an SQLite file",
      "If it is a ROS 2 bag, convert it with rosbags: rosbags-convert --src FOLDER --dst OUT --dst-storage mcap",
    ),
  ],
  // eslint-disable-next-line no-control-regex -- That is how gzip starts.
  [/^\x1F\uFFFD/, refuse("gzipped under another name", "Give it a name that ends in .gz")],
  [/^\(\uFFFD\/\uFFFD/, refuse("packed with zstd", "Unpack it first, with zstd -d")],
];

async function readCsv({ file, bytes, reader }: Reading): Promise<void> {
  const csv = csvInto(reader, file.name);
  for await (const text of textOf(bytes)) csv.push(text);
  csv.end();
}

/** Gives the reader all the records of one file, whatever its format. */
export async function readFile(name: string, open: OpenFile, reader: LogReader): Promise<void> {
  const file = open(name);
  const pieces = file.stream()[Symbol.asyncIterator]();
  const head: Uint8Array[] = [];
  let cut: CutShort | undefined;
  async function* bytes(): Bytes {
    yield* head;
    if (cut) throw cut;
    yield* { [Symbol.asyncIterator]: () => pieces };
  }
  try {
    let start = "";
    while (start.length < HEAD_BYTES) {
      const piece = await pieces.next().catch((error: unknown) => {
        if (!(error instanceof CutShort)) throw error;
        cut = error;
      });
      if (!piece || piece.done) break;
      head.push(piece.value);
      start += new TextDecoder().decode(piece.value.subarray(0, HEAD_BYTES));
    }
    const [, read = readCsv] = FORMATS.find(([signature]) => signature.test(start)) ?? [];
    await read({ file, bytes: bytes(), open, reader });
  } finally {
    await pieces.return?.();
  }
}
