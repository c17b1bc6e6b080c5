// What to tell a user whose mapping does not fit a file of messages: what it holds, and how to map that.
import { didYouMean } from "../../did-you-mean.js";
import { columnsOf } from "../../files/csv-columns.js";
import { NEXT_LINE, UnreadableFile } from "../../input-error.js";
import type { Layout } from "../mapping/layout.js";
import type { Mapping } from "../mapping/mapping.js";
import { describeGuess, UnmappedLog } from "../mapping/proposal.js";
import { Proposer } from "../mapping/proposer.js";

const MAX_LINES = 150;
const MAX_SIGNALS = 40;

/** A CAN message or a ROS topic. Its columns are called NAME.SIGNAL. */
export interface MessageKind {
  name: string;
  signals: { name: string; unit?: string }[];
  /** Such as its bus, or its type and why that cannot be read. */
  note: string;
  rateHz: number;
}

export const columnNamesOf = ({ name, signals }: Pick<MessageKind, "name" | "signals">): string[] =>
  signals.map((signal) => `${name}.${signal.name}`);

/** Those of the layout's columns that are not among these. The messages give the time. */
export const missingAmong = (names: readonly string[], { required }: Layout): string[] =>
  required.filter((reference) => columnsOf(["time_s", ...names], reference).length === 0);

/** Those that have a column which the layout reads. */
export function kindsFor<One extends Pick<MessageKind, "name" | "signals">>(
  kinds: readonly One[],
  { required }: Pick<Layout, "required">,
): One[] {
  const owners = kinds.flatMap((kind) => kind.signals.map(() => kind));
  const names = ["time_s", ...kinds.flatMap(columnNamesOf)];
  const indices = required.flatMap((reference) => columnsOf(names, reference));
  return [...new Set(indices.flatMap((index) => owners[index - 1] ?? []))];
}

export function describeRate(rateHz: number): string {
  return rateHz > 0 && rateHz < Infinity ? `${Number(rateHz.toPrecision(3))} Hz` : "no rate";
}

export function describeMissing(names: string[], layout: Layout): string {
  const missing = missingAmong(names, layout);
  if (!layout.objects.some(({ isMapped }) => isMapped)) return "no column is mapped to range_m";
  return `no column ${missing.join(", ")}${didYouMean(missing[0] ?? "", names)}`;
}

/** For the middle of a message. */
export function listed(lines: readonly string[]): string {
  const more = lines.length > MAX_LINES ? [`and ${lines.length - MAX_LINES} more`] : [];
  return (
    [...lines.slice(0, MAX_LINES), ...more].map((line) => `${NEXT_LINE}- ${line}`).join("") +
    NEXT_LINE
  );
}

/** It ends in options that can be pasted, if the names suggest any. */
export function refusalListing(
  cause: string,
  kinds: readonly MessageKind[],
  { dbc, join }: Mapping,
  others: readonly string[] = [],
): UnreadableFile {
  const families = familiesOf(kinds);
  const message = `${cause}. It holds:${listed([...families.map(describeKind), ...others])}`;
  const guess = Proposer.forMessages(families.map((one) => ({ ...one, isSeveral: one.size > 1 })));
  if (!guess) {
    const [example = "NAME.SIGNAL"] = families.flatMap(columnNamesOf);
    const form = `--column FIELD=COLUMN:UNIT, where a column is written as in ${example}`;
    return new UnreadableFile(`${message}Map range_m and range_rate_mps with ${form}`);
  }
  const proposal = { dbc, ...guess, join };
  return new UnmappedLog(message + describeGuess(proposal), proposal);
}

type Family = MessageKind & { size: number };

/** Messages that differ only in a number become one, with * in its name. The largest come first. */
function familiesOf(kinds: readonly MessageKind[]): Family[] {
  const families = new Map<string, Family>();
  for (const kind of kinds) {
    const name = kind.name.replace(/\d+(?=\D*$)/, "*");
    const key = JSON.stringify([name, kind.note, kind.signals.map((one) => one.name)]);
    const size = 1 + (families.get(key)?.size ?? 0);
    families.set(key, { ...kind, size, ...(size > 1 && { name }) });
  }
  return [...families.values()].sort((a, b) => b.size - a.size || b.rateHz - a.rateHz);
}

function describeKind({ name, size, note, rateHz, signals }: Family): string {
  const shown = signals.map(({ name, unit }) => (unit ? `${name} [${unit}]` : name));
  if (shown.length > MAX_SIGNALS) shown.splice(MAX_SIGNALS, Infinity, "…");
  const facts = [...(size > 1 ? [`${size} of them`] : []), note, describeRate(rateHz)];
  return `${name} (${facts.join(", ")})${shown.length > 0 ? ": " : ""}${shown.join(", ")}`;
}
