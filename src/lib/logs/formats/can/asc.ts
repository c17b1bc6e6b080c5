import { idOf, type CanLine, type LineParser } from "./frame.js";

const TIMED = /^(-?\d+\.\d+)\s+(.*)$/;
/** Channel, id or name, direction, "d" or "r", length code, and the bytes with whatever follows. */
const CLASSIC = /^(\d+)\s+(\S+)\s+[RT]x\s+([dr])(?:\s+([\dA-F]{1,2})(?:\s+(.*))?)?$/i;
/** Channel, direction, id, perhaps a name, two flags, length code, length, and the rest. */
const FLEXIBLE =
  /^CANFD\s+(\d+)\s+[RT]x\s+(\w+)\s+(?:[A-Z_]\S*\s+)?[01]\s+[01]\s+([\dA-F]{1,2})\s+(\d{1,2})(?:\s+(.*))?$/i;
const FRAME_START = /^(\d+\s+\S+\s+[RT]x\b|CANFD\s+\d+\s+[RT]x\b)/i;
/** Where a frame goes by its name, its id follows in decimal. */
const ID_AFTER = /\bID = (\d+x?)/;
const HEADER = /^(date |base |(no )?internal events|(begin|end) triggerblock|\/\/)/i;
const HEX_BYTES = /^[\dA-F]*$/i;

/** Vector's text format, as CANoe, CANalyzer and python-can write it. */
export class AscParser implements LineParser {
  isOpen = false;

  private isHex = true;
  /** With "timestamps relative", each time counts from the line before. */
  private isRelative = false;
  private timeS = 0;

  /** In decimal, half a byte reads as a whole one. */
  get showsCuts(): boolean {
    return this.isHex;
  }

  parse(line: string): CanLine {
    const timed = TIMED.exec(line);
    if (!timed) return this.readHeader(line);
    const [, time, event] = timed;
    this.timeS = Number(time) + (this.isRelative ? this.timeS : 0);
    const classic = CLASSIC.exec(event);
    if (classic) {
      const [, bus, id, kind, code, rest = ""] = classic;
      if (kind.toLowerCase() === "r") return "remote";
      const length = Math.min(8, this.numberIn(code ?? ""));
      const [, decimalId] = ID_AFTER.exec(rest) ?? [];
      return this.frameOf(
        bus,
        decimalId ? idIn(decimalId, false) : idIn(id, this.isHex),
        length,
        rest,
      );
    }
    if (/\bErrorFrame\b/i.test(event)) return "error";
    const flexible = FLEXIBLE.exec(event);
    if (!flexible) return FRAME_START.test(event) ? "damaged" : "event";
    const [, bus, id, code, length, rest = ""] = flexible;
    if (Number(length) === 0 && this.numberIn(code) > 0) return "remote";
    return this.frameOf(bus, idIn(id, this.isHex), Number(length), rest);
  }

  private readHeader(line: string): CanLine {
    if (!HEADER.test(line)) return "damaged";
    if (/^base /i.test(line)) {
      this.isHex = !/^base +dec/i.test(line);
      this.isRelative = /timestamps +relative/i.test(line);
    }
    if (/^\w+ triggerblock/i.test(line)) this.isOpen = /^begin/i.test(line);
    return "event";
  }

  private numberIn(digits: string): number {
    return parseInt(digits, this.isHex ? 16 : 10);
  }

  private frameOf(bus: string, id: number | undefined, length: number, rest: string): CanLine {
    const bytes = rest.split(/\s+/, length);
    const hex = (this.isHex ? bytes : bytes.map(hexOfDecimal)).join("");
    const isWhole = hex.length === 2 * length && bytes.length === length && HEX_BYTES.test(hex);
    return id !== undefined && isWhole ? { timeS: this.timeS, bus, id, hex } : "damaged";
  }
}

const hexOfDecimal = (byte: string): string =>
  /^\d+$/.test(byte) ? Number(byte).toString(16).padStart(2, "0") : "?";

/** An "x" follows an extended id. */
function idIn(text: string, isHex: boolean): number | undefined {
  const digits = text.replace(/x$/i, "");
  return idOf(Number(isHex ? `0x${digits}` : digits), digits !== text);
}
