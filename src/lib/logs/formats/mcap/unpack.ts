import type { DecompressHandlers } from "@mcap/core";
import { decompress as decompressZstd } from "fzstd";
import lz4 from "lz4js";
import { requireSmallChunk } from "../log-file.js";

const LZ4_MAGIC = 0x184d2204;
const LZ4_FLAGS = { dictionary: 0x01, size: 0x08, blockChecksums: 0x10 };
const STORED_BLOCK = 0x8000_0000;

/** A chunk is unpacked into the size that it claims, so it cannot grow past the limit. */
export function unpackersFor(file: string): DecompressHandlers {
  const room = (bytes: bigint): Uint8Array => {
    requireSmallChunk(file, "a chunk", bytes);
    return new Uint8Array(Number(bytes));
  };
  return {
    zstd: (packed, bytes) => decompressZstd(packed, room(bytes)),
    lz4: (packed, bytes) => decompressLz4(packed, room(bytes)),
  };
}

/** The library's own reader of frames looks for a block's checksum before the block, and checks no length. */
function decompressLz4(frame: Uint8Array, output: Uint8Array): Uint8Array {
  const view = new DataView(frame.buffer, frame.byteOffset, frame.length);
  const flags = view.getUint8(4);
  if (view.getUint32(0, true) !== LZ4_MAGIC || flags & LZ4_FLAGS.dictionary) {
    throw new Error("a chunk is no LZ4 frame");
  }
  let at = flags & LZ4_FLAGS.size ? 15 : 7;
  let filled = 0;
  for (let header; (header = view.getUint32(at, true)) !== 0 && filled <= output.length;) {
    const [start, length] = [at + 4, header % STORED_BLOCK];
    if (start + length > frame.length) break;
    if (header < STORED_BLOCK) filled = lz4.decompressBlock(frame, output, start, length, filled);
    else output.set(frame.subarray(start, start + length), (filled += length) - length);
    at = start + length + (flags & LZ4_FLAGS.blockChecksums ? 4 : 0);
  }
  if (filled !== output.length) throw new Error("a chunk is not of the size that it claims");
  return output;
}
