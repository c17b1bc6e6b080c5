import Papa from "papaparse";
import { columnsOf, isPositional } from "./csv-columns.js";
import { unitIn } from "./csv-units.js";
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

export const linesIn = (cells: readonly string[]): number => cells.join("").split("\n").length;

/** The first record that has every required column. Positions alone need no header. */
export function findHeader(lines: string[], required: readonly string[]): Header | undefined {
  const fits = ({ names }: Header): boolean => missingFrom(names, required).length === 0;
  if (required.every(isPositional))
    return tableIn(lines, [...candidates(lines)].filter(fits), required);
  for (const header of candidates(lines)) if (fits(header)) return header;
  return undefined;
}

export const missingFrom = (names: string[], required: readonly string[]): string[] =>
  required.filter((reference) => columnsOf(names, reference).length === 0);

/** For a message: the record with most of the required names, or else the first of the widest. */
export function likeliestHeader(lines: string[], required: readonly string[]): Header | undefined {
  const named = required.filter((reference) => !isPositional(reference));
  const missing = ({ names }: Header): number => missingFrom(names, named).length;
  return [...candidates(lines)]
    .sort((a, b) => missing(a) - missing(b) || filledIn(b) - filledIn(a))
    .at(0);
}

/** Each way to read a record that starts on one of the first lines. A quoted name may span lines. */
function* candidates(lines: string[]): Generator<Header> {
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
      if (errors.length === 0) yield header;
    }
  }
}

const filledIn = ({ names }: Header): number => names.findLastIndex(Boolean) + 1;

/** Finds a table by its first record of data or units. The one above, if as wide, is its header. */
function tableIn(
  lines: string[],
  records: Header[],
  positions: readonly string[],
): Header | undefined {
  const cellsOf = (cells: string[]): string[] =>
    positions.map((position) => cells[columnsOf(cells, position)[0]]);
  const isData = (cells: string[]): boolean => cellsOf(cells).some(isNumberOrTime);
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
  const data = records.find((record) => isData(record.names) && !isTitle(record));
  if (!data) return undefined;
  const first =
    records.find((row) => follows(row, data) && cellsOf(row.names).every(unitIn)) ?? data;
  const header = records.find((above) => follows(above, first));
  if (header && header.names.length >= filledIn(first)) return header;
  return { ...first, names: first.names.map((_, index) => `#${index + 1}`), end: first.start };
}
