import { UnreadableFile } from "../../input-error.js";

/** The most that is unpacked or held at once: a bag's chunk, or a Parquet row group's columns. */
export const MAX_CHUNK_BYTES = 256_000_000;

export type Bytes = AsyncIterable<Uint8Array>;

export interface Slices {
  byteLength: number;
  slice(start: number, end?: number): Promise<ArrayBuffer>;
}

/** A file on a disk or in a page. Whatever is wrong with it is thrown as an `UnreadableFile`. */
export interface LogFile {
  name: string;
  /** From the start, and unpacked if it is gzipped. */
  stream(): Bytes;
  /** The file as it is stored. A pipe has none to give. */
  slices(): Promise<Slices>;
}

export type OpenFile = (name: string) => LogFile;

/** A gzipped file ends too soon. All that came before has been streamed. */
export class CutShort extends UnreadableFile {}

export const isGzipped = (file: string): boolean => /\.gz$/i.test(file);

export const cutWarning = (where: string): string =>
  `the file is cut off ${where}, as by a power loss. All before that was read, and what came after could not be judged`;

export function requireSmallChunk(file: string, what: string, bytes: number | bigint): void {
  if (bytes <= MAX_CHUNK_BYTES) return;
  throw new UnreadableFile(
    `${file}: ${what} is over ${MAX_CHUNK_BYTES / 1e6} MB when unpacked; write the file again with smaller ones`,
  );
}

export async function* textOf(bytes: Bytes, encoding = "utf-8"): AsyncGenerator<string> {
  const decoder = new TextDecoder(encoding);
  for await (const piece of bytes) yield decoder.decode(piece, { stream: true });
  yield decoder.decode();
}

/** For a log that is in no file. */
export const fileOf = (name: string, bytes: Uint8Array): LogFile => ({
  name,
  // eslint-disable-next-line @typescript-eslint/require-await -- A stream is asynchronous.
  async *stream() {
    yield bytes;
  },
  slices: () =>
    Promise.resolve({
      byteLength: bytes.length,
      slice: (start, end) => Promise.resolve(new Uint8Array(bytes.subarray(start, end)).buffer),
    }),
});
