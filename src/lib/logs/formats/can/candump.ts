import { idOf, type CanLine, type LineParser } from "./frame.js";

/** What candump -l writes: "(1.5) can0 123#00FF", with "##" and a digit of flags for CAN FD. */
const LOGGED =
  /^\((-?\d+\.\d+)\) +(\S+) +([\dA-F]{3}|[\dA-F]{8})#(?:(R\d?)|(?:#[\dA-F])?((?:[\dA-F]{2}\.?){0,64}))(?:_[\dA-F])?(?: [RT])?$/i;
/** What candump -ta shows: "(1.5) can0 123 [2] 00 FF", perhaps with a direction and flags. */
const SHOWN =
  /^\((-?\d+\.\d+)\) +(\S+) +(?:[RT]X \S \S +)?([\dA-F]{3}|[\dA-F]{8}) +\[(\d\d?)\](?: +(remote request)|((?: +[\dA-F]{2}){0,64}))(?: +(?:ERRORFRAME|'.*'))?$/i;
/** SocketCAN sets this bit in the id of an error frame. */
const ERROR_FLAG = 0x2000_0000;

function parse(line: string): CanLine {
  const logged = LOGGED.exec(line);
  if (logged) {
    const [, time, bus, id, remote, data = ""] = logged;
    return frameOf(time, bus, id, remote, data.includes(".") ? data.replaceAll(".", "") : data);
  }
  const shown = SHOWN.exec(line);
  if (!shown) return line.startsWith("#") ? "event" : "damaged";
  const [, time, bus, id, length, remote, data = ""] = shown;
  const hex = data.replaceAll(" ", "");
  return remote || hex.length === 2 * Number(length)
    ? frameOf(time, bus, id, remote, hex)
    : "damaged";
}

function frameOf(
  time: string,
  bus: string,
  digits: string,
  remote: string | undefined,
  hex: string,
): CanLine {
  const number = parseInt(digits, 16);
  if (number & ERROR_FLAG) return "error";
  if (remote) return "remote";
  const id = idOf(number, digits.length === 8);
  return id === undefined ? "damaged" : { timeS: Number(time), bus, id, hex };
}

export const CANDUMP: LineParser = { parse, showsCuts: true, isOpen: false };
