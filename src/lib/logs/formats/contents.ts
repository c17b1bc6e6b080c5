// What to tell a user whose mapping does not fit a file of messages: what it holds, and how to map that.
import { didYouMean } from "../../did-you-mean.js";
import { columnsOf } from "../../files/csv-columns.js";
import { unitIn } from "../../files/csv-units.js";
import { SENSORS } from "../../guardian/types.js";
import { NEXT_LINE, UnreadableFile } from "../../input-error.js";
import { familyFor, namedColumn } from "../mapping/column-names.js";
import { nameOf } from "../mapping/column.js";
import { UNITS, type Field } from "../mapping/fields.js";
import type { Layout } from "../mapping/layout.js";
import { optionsOf, type Mapping } from "../mapping/mapping.js";
import { UnmappedLog } from "../mapping/proposal.js";

const MAX_LINES = 150;
const MAX_SIGNALS = 40;
const OBJECT_FIELDS = ["range_m", "range_rate_mps", "lateral_m", "object_id"] as const;

/** A CAN message or a ROS topic. Its columns are called NAME.SIGNAL. */
export interface Channel {
  name: string;
  signals: { name: string; unit?: string }[];
  /** Such as its bus, or its type and why that cannot be read. */
  note: string;
  rateHz: number;
}

export const columnNamesOf = ({ name, signals }: Pick<Channel, "name" | "signals">): string[] =>
  signals.map((signal) => `${name}.${signal.name}`);

/** Those of the layout's columns that are not among these. The messages give the time. */
export const missingAmong = (names: readonly string[], { required }: Layout): string[] =>
  required.filter((reference) => columnsOf(["time_s", ...names], reference).length === 0);

/** The channels that have a column which the layout reads. */
export function channelsFor<One extends Pick<Channel, "name" | "signals">>(
  channels: readonly One[],
  { required }: Pick<Layout, "required">,
): One[] {
  const owners = channels.flatMap((channel) => channel.signals.map(() => channel));
  const names = ["time_s", ...channels.flatMap(columnNamesOf)];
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
  channels: readonly Channel[],
  { dbc, join }: Mapping,
  others: readonly string[] = [],
): UnreadableFile {
  const families = familiesOf(channels);
  const message = `${cause}. It holds:${listed([...families.map(describeChannel), ...others])}`;
  const guess = guessFor(families);
  if (!guess) {
    const [example = "NAME.SIGNAL"] = families.flatMap(columnNamesOf);
    const form = `--column FIELD=COLUMN:UNIT, where a column is written as in ${example}`;
    return new UnreadableFile(`${message}Map range_m and range_rate_mps with ${form}`);
  }
  const proposal = { dbc, ...guess, join };
  return new UnmappedLog(
    `${message}This guess goes by the names alone. Check its columns, units and signs, and use it: ${optionsOf(proposal).join(" ")}`,
    proposal,
  );
}

type Family = Channel & { size: number };

/** Messages that differ only in a number become one, with * in its name. The largest come first. */
function familiesOf(channels: readonly Channel[]): Family[] {
  const families = new Map<string, Family>();
  for (const channel of channels) {
    const name = channel.name.replace(/\d+(?=\D*$)/, "*");
    const key = JSON.stringify([name, channel.note, channel.signals.map((one) => one.name)]);
    const size = 1 + (families.get(key)?.size ?? 0);
    families.set(key, { ...channel, size, ...(size > 1 && { name }) });
  }
  return [...families.values()].sort((a, b) => b.size - a.size || b.rateHz - a.rateHz);
}

function describeChannel({ name, size, note, rateHz, signals }: Family): string {
  const shown = signals.map(({ name, unit }) => (unit ? `${name} [${unit}]` : name));
  if (shown.length > MAX_SIGNALS) shown.splice(MAX_SIGNALS, Infinity, "…");
  const facts = [...(size > 1 ? [`${size} of them`] : []), note, describeRate(rateHz)];
  return `${name} (${facts.join(", ")})${shown.length > 0 ? ": " : ""}${shown.join(", ")}`;
}

function guessFor(families: readonly Family[]): Mapping | undefined {
  const lists = families.filter(
    (one) => columnFor("range_m", one) && columnFor("range_rate_mps", one),
  );
  const named = SENSORS.flatMap((sensor) => {
    const family = lists.find(({ name }) => name.toLowerCase().includes(sensor));
    return family ? { family, sensor } : [];
  });
  const chosen =
    named.length > 0 ? named : lists.slice(0, 1).map((family) => ({ family, sensor: undefined }));
  if (chosen.length === 0) return undefined;
  const ofObjects = chosen.flatMap(({ family, sensor }) =>
    [...OBJECT_FIELDS, "confidence" as const].flatMap((field) =>
      [columnFor(field, family) ?? []].flat().map((column) => `${nameOf(field, sensor)}=${column}`),
    ),
  );
  const ofCar = (["ego_speed_mps", "ego_yaw_rate_radps"] as const).flatMap((field) =>
    families
      .flatMap((family) =>
        family.size > 1 || lists.includes(family) ? [] : (columnFor(field, family) ?? []),
      )
      .slice(0, 1)
      .map((column) => `${field}=${column}`),
  );
  const emptyIf = chosen
    .flatMap(({ family }) => columnNamesOf(family).filter((name) => /\.valid$/i.test(name)))
    .map((name) => `${name}=0`);
  return { columns: [...ofObjects, ...ofCar], emptyIf };
}

/** As COLUMN or COLUMN:UNIT. */
function columnFor(field: Field, { name, signals }: Channel): string | undefined {
  const found = familyFor(
    field,
    signals.map((signal, index) => namedColumn(signal.name, index)),
  );
  if (found.length === 0) return undefined;
  const signal = signals[found[0].index];
  const unit = unitIn(signal.unit ?? "") ?? "";
  const own = found.length > 1 ? signal.name.replace(/\d+/, "*") : signal.name;
  return `${name}.${own}${(UNITS[field][unit] ?? 1) === 1 ? "" : `:${unit}`}`;
}
