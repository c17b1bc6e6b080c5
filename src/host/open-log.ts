import { createReadStream } from "node:fs";
import { stat } from "node:fs/promises";
import { pipeline } from "node:stream";
import { arrayBuffer } from "node:stream/consumers";
import { createGunzip } from "node:zlib";
import { messageOf, UnreadableFile } from "../lib/input-error.js";
import {
  CutShort,
  isGzipped,
  type Bytes,
  type LogFile,
  type Slices,
} from "../lib/logs/formats/log-file.js";
import { fileError, noteInput } from "./files.js";

export function openLog(name: string): LogFile {
  noteInput(name);
  return {
    name,
    stream: () => (isGzipped(name) ? unpacked(name) : stored(name)),
    slices: () => slicesOf(name),
  };
}

const unreadable = (file: string, error: unknown): UnreadableFile =>
  new UnreadableFile(messageOf(fileError("read", file, error)));

async function* stored(file: string): Bytes {
  try {
    yield* createReadStream(file);
  } catch (error) {
    throw unreadable(file, error);
  }
}

async function* unpacked(file: string): Bytes {
  // An error in either stream comes out of the iteration.
  const gunzip = pipeline(createReadStream(file), createGunzip(), () => undefined);
  try {
    yield* gunzip;
  } catch (error) {
    const message = `cannot unpack ${file}: ${messageOf(error)}`;
    if ((error as NodeJS.ErrnoException).code !== "Z_BUF_ERROR") throw new UnreadableFile(message);
    // The error overtakes what was unpacked before it.
    for (let rest; (rest = gunzip.read() as Uint8Array | null);) yield rest;
    throw new CutShort(message);
  }
}

async function slicesOf(file: string): Promise<Slices> {
  const fail = (error: unknown): never => {
    throw unreadable(file, error);
  };
  const stats = await stat(file).catch(fail);
  if (!stats.isFile()) throw new UnreadableFile(`${file}: this format cannot be read from a pipe`);
  return {
    byteLength: stats.size,
    slice: async (start, end = stats.size) =>
      end > start
        ? arrayBuffer(createReadStream(file, { start, end: end - 1 })).catch(fail)
        : new ArrayBuffer(0),
  };
}
