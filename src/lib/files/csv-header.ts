import Papa from "papaparse";
import { columnsOf, isPositional } from "./csv-columns.js";
import { isNumberOrTime } from "./csv-values.js";

export const MAX_TITLE_LINES = 100;
/** The comma comes last, since it may be a decimal mark in a file that uses another. */
const DELIMITERS = ["\t", ";", "|", ","];

/** Where a table begins among a file's first lines, which are counted from 0. */
export interface Header {
  delimiter: string;
  /** "#1", "#2" and so on for a table with no header. */
  names: string[];
  start: number;
  /** The first line of records. It is `start` when there is no header. */
  end: number;
}

/** The start of a table, to guess from. */
export interface Sample {
  names: string[];
  records: string[][];
}

export const linesIn = (cells: readonly string[]): number => cells.join("").split("\n").length;

/** The first record that has every required column. Positions alone need no header. */
export function findHeader(lines: string[], required: readonly string[]): Header | undefined {
  const fitting = candidates(lines, ({ names }) => missingFrom(names, required).length === 0);
  if (required.every(isPositional)) {
    return tableIn(lines, [...fitting], (names) =>
      required.some((reference) => isNumberOrTime(names[columnsOf(names, reference)[0]])),
    );
  }
  const [first] = fitting;
  return first;
}

export const missingFrom = (names: string[], required: readonly string[]): string[] =>
  required.filter((reference) => columnsOf(names, reference).length === 0);

/** What a file with no fitting header seems to have instead. Undefined when it is empty. */
export function likeliestHeader(lines: string[], required: readonly string[]): Header | undefined {
  const all = [...candidates(lines, () => true)];
  const named = required.filter((reference) => !isPositional(reference));
  const found = ({ names }: Header): number => named.length - missingFrom(names, named).length;
  const [best] = all.toSorted((a, b) => found(b) - found(a) || b.names.length - a.names.length);
  if (all.length === 0 || found(best) > 0) return best;
  const wide = all.filter(({ names }) => names.length > 1);
  const isData = (cells: string[]): boolean =>
    cells.filter(isNumberOrTime).length >= 2 || cells.every(isNumberOrTime);
  return tableIn(lines, wide, isData) ?? best;
}

export function sampleUnder(lines: string[], { delimiter, names, end }: Header): Sample {
  const text = lines.slice(end).join("\n");
  const { data } = Papa.parse<string[]>(text, { delimiter, skipEmptyLines: "greedy" });
  return { names, records: data.map((cells) => names.map((_, i) => cells.at(i)?.trim() ?? "")) };
}

/** Each way to read a record that starts on one of the first lines. A quoted name may span lines. */
function* candidates(lines: string[], fits: (header: Header) => boolean): Generator<Header> {
  let titles = 0;
  for (const [start, line] of lines.entries()) {
    if (line.trim() === "") continue;
    if (titles++ > MAX_TITLE_LINES) return;
    const text = line.includes('"') ? lines.slice(start).join("\n") : line;
    for (const delimiter of DELIMITERS) {
      const { data, errors } = Papa.parse<string[]>(text, { delimiter, newline: "\n", preview: 1 });
      const header = {
        delimiter,
        names: data[0] ?? [],
        start,
        end: start + linesIn(data[0] ?? []),
      };
      if (errors.length === 0 && fits(header)) yield header;
    }
  }
}

const filledIn = ({ names }: Header): number => names.findLastIndex(Boolean) + 1;

/** Finds a table by its first record of data. The record above, if it is as wide, is its header. */
function tableIn(
  lines: string[],
  records: Header[],
  isData: (cells: string[]) => boolean,
): Header | undefined {
  const follows = (above: Header, below: Header): boolean =>
    above.delimiter === below.delimiter &&
    above.end <= below.start &&
    lines.slice(above.end, below.start).every((line) => line.trim() === "");
  // A title such as "Date,27,10,2020" has numbers too. A wider header below, or a next line of
  // another width, gives it away.
  const isTitle = (record: Header): boolean =>
    /^\s*\p{L}/u.test(record.names[0]) &&
    (records.some(
      (below) =>
        below.start > record.start &&
        below.delimiter === record.delimiter &&
        filledIn(below) > filledIn(record) &&
        !isData(below.names),
    ) ||
      !records.some((next) => follows(record, next) && next.names.length === record.names.length));
  const first = records.find((record) => isData(record.names) && !isTitle(record));
  if (!first) return undefined;
  const header = records.find((above) => follows(above, first));
  if (header && header.names.length >= filledIn(first)) return header;
  return { ...first, names: first.names.map((_, index) => `#${index + 1}`), end: first.start };
}
