// What to tell a user whose mapping does not fit a table.
import { UnreadableFile } from "../../input-error.js";
import { familyFor, namedColumn, unitOf } from "./column-names.js";
import { SIDE_FIELDS } from "./fields.js";
import { optionsOf, referenceTo, type Mapping } from "./mapping.js";
import { columnText, Proposer } from "./proposer.js";

const USUAL_ORDER = ["time_s", "range_m", "range_rate_mps", "ego_speed_mps"];

/** A file that lacks columns, with a mapping that seems to fit it. */
export class UnmappedLog extends UnreadableFile {
  constructor(
    message: string,
    readonly proposal: Mapping,
  ) {
    super(message);
  }
}

/** Adds the cure to a message about missing columns. It ends in options that can be pasted. */
export function refusalOf(
  message: string,
  names: readonly string[],
  given: Mapping,
): UnreadableFile {
  const proposal = Proposer.forTable(names, given);
  if (!proposal) {
    const columns = USUAL_ORDER.slice(0, names.length).map((field, i) => `${field}=#${i + 1}`);
    const example = optionsOf({ columns, deriveRate: names.length < 3 }).join(" ");
    return new UnreadableFile(
      `${message}; name the columns of the time, the range and its rate, by name or position, or derive the rate with --derive-rate. If they come first and in that order: ${example}`,
    );
  }
  if (optionsOf(proposal).length === 0) {
    return new UnmappedLog(
      `${message}. It has the usual columns, so read it without your mapping`,
      proposal,
    );
  }
  const instead = optionsOf(given).length > 0 ? " in place of yours" : "";
  return new UnmappedLog(`${message}. ${describeGuess(proposal, instead)}`, proposal);
}

export const describeGuess = (proposal: Mapping, instead = ""): string =>
  `This guess goes by the names alone. Check its columns, units and signs, and use it${instead}: ${optionsOf(proposal).join(" ")}`;

/** The mapping for a column whose name says that it places an object to the side. */
export function sideColumnAmong(names: string[]): string | undefined {
  for (const field of SIDE_FIELDS) {
    const column = familyFor(field, names.map(namedColumn)).at(0);
    if (column) return columnText(field, referenceTo(names, column.index), unitOf(field, column));
  }
  return undefined;
}

/** The names of a range and a rate among columns that nothing reads. */
export function objectAmong(names: string[]): string[] | undefined {
  const [range, rate] = (["range_m", "range_rate_mps"] as const).map((field) =>
    familyFor(field, names.map(namedColumn)).at(0),
  );
  return range && rate && [names[range.index].trim(), names[rate.index].trim()];
}
