/** Set in the id of a 29-bit frame, which is not the 11-bit frame of the same number. */
export const EXTENDED = 0x2000_0000;

export interface CanFrame {
  timeS: number;
  bus: string;
  id: number;
  /** Two hexadecimal digits a byte. Most frames are never decoded, so it stays text. */
  hex: string;
}

/** What a line of a log holds. An `event` is anything else that the format allows. */
export type CanLine = CanFrame | "error" | "remote" | "event" | "damaged";

/** Reads the lines of one file, in order. */
export interface LineParser {
  parse(line: string): CanLine;
  /** Whether a last line that lacks its line break can be trusted, if its frame is as long as usual. */
  readonly showsCuts: boolean;
  /** Whether the file has promised more lines. */
  readonly isOpen: boolean;
}

/** Undefined if the number is too large for its kind. */
export function idOf(number: number, isExtended: boolean): number | undefined {
  if (!(number < (isExtended ? EXTENDED : 0x800))) return undefined;
  return isExtended ? number | EXTENDED : number;
}

/** As ASC writes it. */
export const describeId = (id: number): string =>
  (id & ~EXTENDED).toString(16).toUpperCase() + (id & EXTENDED ? "x" : "");
