import { NamedNumber } from "../../../files/cells.js";
import { wordsOf } from "../../../files/csv-units.js";
import type { Signal } from "./dbc.js";

/** What DBC files call the number that a signal has when it has no value. */
const NO_VALUE =
  /^(sna|n ?a|init|unknown)$|not ?avail|unavail|invalid|not ?valid|(?<!\bnot? ?)(error|(?<!de)fault)(?! ?free)|\bno ?(object|target|value|data|signal)/;
const MAX_DECIMALS = 9;
const FLOAT = new DataView(new ArrayBuffer(8));

/** Some of a signal's bits, all in one byte. */
interface Piece {
  byte: number;
  shift: number;
  bits: number;
}

/** Takes one signal's value out of frames. */
export class Decoder {
  /** How long a frame has to be to hold it. */
  private readonly bytes: number;
  /** The most significant first. */
  private readonly pieces: Piece[];
  private readonly multiplexer: Decoder | undefined;
  /** A value times this is whole, if the factor and the offset are short decimals. */
  private readonly scale: number | undefined;
  private readonly noValues: Set<string>;

  constructor(private readonly signal: Signal) {
    const { sentWhen, factor, offset, type } = signal;
    this.noValues = new Set(
      [...signal.words.values()].filter((word) => NO_VALUE.test(wordsOf(word))),
    );
    this.pieces = piecesOf(signal);
    this.bytes = 1 + Math.max(...this.pieces.map(({ byte }) => byte));
    this.multiplexer = sentWhen?.multiplexer && new Decoder(sentWhen.multiplexer);
    const scales = Array.from({ length: MAX_DECIMALS + 1 }, (_, decimals) => 10 ** decimals);
    const isWhole = (scale: number): boolean =>
      [factor, offset].every((number) => Math.round(number * scale) / scale === number);
    this.scale = type === "float" ? undefined : scales.find(isWhole);
  }

  /** Undefined if the frame is of another multiplexed kind, and null if it is too short. */
  valueIn(hex: string): number | NamedNumber | undefined | null {
    const raw = this.rawIn(hex);
    if (raw === undefined || raw === null) return raw;
    const { signal, scale } = this;
    const inexact = raw * signal.factor + signal.offset;
    // 69 times 0.04 is to be 2.76, as in a CSV file, and not 2.7600000000000002.
    const value = scale === undefined ? inexact : Math.round(inexact * scale) / scale;
    const word = signal.words.get(raw);
    return word === undefined ? value : new NamedNumber(value, word, this.noValues.has(word));
  }

  private rawIn(hex: string): number | undefined | null {
    const { signal, pieces, multiplexer } = this;
    if (multiplexer) {
      const kind = multiplexer.rawIn(hex);
      if (kind === undefined || kind === null) return kind;
      if (!signal.sentWhen?.spans.some(([from, to]) => kind >= from && kind <= to))
        return undefined;
    }
    if (hex.length < 2 * this.bytes) return null;
    if (signal.type === "float") return floatIn(hex, pieces, signal.bits);
    let raw = bitsOf(hex, pieces[0]);
    // With the sign taken first, a small negative number is exact however many bits it has.
    if (signal.type === "signed" && raw >> (pieces[0].bits - 1)) raw -= 1 << pieces[0].bits;
    for (let i = 1; i < pieces.length; i++)
      raw = raw * (1 << pieces[i].bits) + bitsOf(hex, pieces[i]);
    return raw;
  }
}

/** Bit 0 is the lowest of byte 0. From its start a signal runs up if little-endian, and down if not, into later bytes. */
function piecesOf({ startBit, bits: allBits, isLittleEndian }: Signal): Piece[] {
  const pieces: Piece[] = [];
  let [byte, bit] = [Math.floor(startBit / 8), startBit % 8];
  for (let left = allBits; left > 0; byte++, bit = isLittleEndian ? 0 : 7) {
    const bits = Math.min(left, isLittleEndian ? 8 - bit : bit + 1);
    pieces.push({ byte, bits, shift: isLittleEndian ? bit : bit + 1 - bits });
    left -= bits;
  }
  return isLittleEndian ? pieces.reverse() : pieces;
}

const bitsOf = (hex: string, { byte, shift, bits }: Piece): number =>
  (parseInt(hex.slice(2 * byte, 2 * byte + 2), 16) >> shift) & ((1 << bits) - 1);

function floatIn(hex: string, pieces: readonly Piece[], bits: number): number {
  const join = (high: bigint, piece: Piece): bigint =>
    (high << BigInt(piece.bits)) | BigInt(bitsOf(hex, piece));
  FLOAT.setBigUint64(0, pieces.reduce(join, 0n));
  return bits === 64 ? FLOAT.getFloat64(0) : FLOAT.getFloat32(4);
}
