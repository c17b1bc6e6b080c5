// The part of a DBC file that says how to decode frames. Its other statements are passed over.
import { quoted, UnreadableFile } from "../../../input-error.js";
import { EXTENDED } from "./frame.js";

const MAX_FRAME_BITS = 512;
const NUMBER = String.raw`\s*([-+]?(?:\d+(?:\.\d*)?|\.\d+)(?:e[-+]?\d+)?)\s*`;
const MESSAGE = /^BO_\s+(\d+)\s+(\w+)\s*:\s*\d+/;
const SIGNAL = new RegExp(
  String.raw`^SG_\s+(\w+)\s*(?:\s(?:m(\d+))?(M)?\s*)?:\s*(\d+)\s*\|\s*(\d+)\s*@\s*([01])\s*([-+])\s*\(${NUMBER},${NUMBER}\)\s*\[[^\]]*\]\s*"([^"]*)"`,
  "i",
);
/** A statement about one signal: its keyword, the message's id, the signal's name, and the rest. */
const ABOUT_SIGNAL = /^(VAL_|SIG_VALTYPE_|SG_MUL_VAL_)\s+(\d+)\s+(\w+)\b(.*)$/;

export interface Signal {
  name: string;
  unit: string;
  /** Of its least significant bit if it is little-endian, and of its most significant if not. */
  startBit: number;
  bits: number;
  isLittleEndian: boolean;
  type: "unsigned" | "signed" | "float";
  factor: number;
  offset: number;
  /** By raw value. */
  words: Map<number, string>;
  isMultiplexer: boolean;
  /** It is in a frame only while its multiplexer's raw value is in one of these spans. */
  sentWhen?: { multiplexer?: Signal; spans: [from: number, to: number][] };
}

export interface Message {
  name: string;
  id: number;
  signals: Signal[];
}

export function parseDbc(file: string, text: string): Message[] {
  const messages = new Map<string, Message>();
  let current: Message | undefined;
  let inComment = false;
  for (const [index, padded] of text.split(/\r\n?|\n/).entries()) {
    // A byte-order mark is not part of the first statement.
    const line = padded.replace(/^ï»¿/, "").trim();
    const fail = (what: string): never => {
      throw new UnreadableFile(
        `${file}, line ${index + 1}: cannot read the ${what} ${quoted(line)}`,
      );
    };
    if (inComment || /^CM_\s/.test(line)) {
      // A comment may go on for lines, and say anything in them.
      inComment = !/"\s*;$|[^\\]"$/.test(inComment ? line : line.replace('"', ""));
    } else if (/^BO_\s/.test(line)) {
      const [, id, name] = MESSAGE.exec(line) ?? fail("message");
      messages.set(id, (current = { name, id: frameIdOf(Number(id)), signals: [] }));
    } else if (/^SG_\s/.test(line)) {
      (current ?? fail("signal outside any message")).signals.push(
        signalIn(line) ?? fail("signal"),
      );
    } else {
      const [, keyword, id, name, rest] = ABOUT_SIGNAL.exec(line) ?? [];
      const { signals = [] } = messages.get(id) ?? {};
      const signal = signals.find((one) => one.name === name);
      if (signal && !amend(signal, keyword, rest, signals)) fail("statement");
    }
  }
  if (messages.size === 0) throw new UnreadableFile(`${file} is no DBC file: it has no line BO_`);
  for (const { signals } of messages.values()) findMultiplexers(signals);
  return [...messages.values()];
}

/** Bit 31 marks an extended id, though some tools leave it out. */
function frameIdOf(number: number): number {
  // Signals that belong to no message are kept under an id that no frame can have.
  if (number >= 0xa000_0000) return -1;
  return number < 0x800 ? number : (number % EXTENDED) | EXTENDED;
}

function signalIn(line: string): Signal | undefined {
  const parts: (string | undefined)[] | null = SIGNAL.exec(line);
  if (!parts) return undefined;
  const [, name = "", sentAt, multiplexes, start, bits, order, sign, factor, offset, unit = ""] =
    parts;
  if (Number(bits) < 1 || Number(bits) > MAX_FRAME_BITS) return undefined;
  return {
    name,
    unit,
    startBit: Number(start),
    bits: Number(bits),
    isLittleEndian: order === "1",
    type: sign === "-" ? "signed" : "unsigned",
    factor: Number(factor),
    offset: Number(offset),
    words: new Map(),
    isMultiplexer: multiplexes !== undefined,
    sentWhen: sentAt === undefined ? undefined : { spans: [[Number(sentAt), Number(sentAt)]] },
  };
}

/** Returns whether the statement made sense. */
function amend(signal: Signal, keyword: string, rest: string, siblings: Signal[]): boolean {
  if (keyword === "VAL_") {
    for (const [, raw, word] of rest.matchAll(/\s(-?\d+)\s*"([^"]*)"/g))
      signal.words.set(Number(raw), word.trim());
    return true;
  }
  if (keyword === "SIG_VALTYPE_") {
    const code = Number(/\d/.exec(rest)?.[0]);
    if (code !== 0) signal.type = "float";
    return code === 0 || signal.bits === 32 * code;
  }
  const [name] = rest.trim().split(/\s/, 1);
  const multiplexer = siblings.find((one) => one.name === name);
  const spans = [...rest.matchAll(/[\s,](\d+)\s*-\s*(\d+)/g)].map(
    ([, from, to]): [number, number] => [Number(from), Number(to)],
  );
  // A signal cannot depend on itself, however far up.
  for (let above = multiplexer; above; above = above.sentWhen?.multiplexer)
    if (above === signal) return false;
  signal.sentWhen = { multiplexer, spans };
  return multiplexer !== undefined && spans.length > 0;
}

/** Unless a statement says otherwise, a signal goes by its message's one main multiplexer. */
function findMultiplexers(signals: Signal[]): void {
  const mains = signals.filter(({ isMultiplexer, sentWhen }) => isMultiplexer && !sentWhen);
  if (mains.length !== 1) return;
  for (const { sentWhen } of signals) if (sentWhen) sentWhen.multiplexer ??= mains[0];
}
