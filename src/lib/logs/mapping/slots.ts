// Finds a layout's objects among the columns of one file.
import type { Cells } from "../../files/cells.js";
import { columnsOf } from "../../files/csv-columns.js";
import { wordsOf } from "../../files/csv-units.js";
import { quoted } from "../../input-error.js";
import type { Condition } from "./condition.js";
import { OBJECT_FIELDS, type ObjectField } from "./fields.js";
import type { Layout, ObjectLayout } from "./layout.js";
import { option } from "./mapping.js";

/** One column of these may stand for all of a record's objects. */
const SHARED_FIELDS: ObjectField[] = [
  "sensor",
  "confidence",
  "object_class",
  "width_m",
  "age_s",
  "range_sd_m",
  "rate_sd_mps",
];

/** The columns of one of a record's objects, or of one list of them. An index of -1 is a column that the file lacks. */
export interface Slot {
  layout: ObjectLayout;
  index: Record<ObjectField, number>;
  emptyIf: { condition: Condition; index: number }[];
  defaultId: number;
}

/** Those that it has of these fields, and those of its conditions. */
export const columnsIn = ({ index, emptyIf }: Slot, fields = OBJECT_FIELDS): number[] =>
  [...fields.map((field) => index[field]), ...emptyIf.map((test) => test.index)].filter(
    (at) => at >= 0,
  );

export const byPosition =
  (field: string) =>
  (position: string): string =>
    `; choose by position, as in ${option("--column", `${field}=${position}`)}`;

export function slotsIn(cells: Cells, layout: Layout): Slot[] {
  const read = objectsIn(cells.names, layout);
  const ownerless = layout.emptyIf.find((condition) => ownersOf(condition, read).length === 0);
  if (ownerless?.sensor) {
    const { text, sensor } = ownerless;
    throw cells.reader.error(
      `${quoted(text)} needs the ${sensor}'s own columns, such as ${sensor}.range_m`,
    );
  }
  return read.flatMap((object) => {
    const emptyIf = layout.emptyIf.filter((condition) =>
      ownersOf(condition, read).includes(object),
    );
    return slotsOf(cells, object, emptyIf);
  });
}

/** A condition that could be either sensor's empties both, which may not be meant. */
export function doubtsAboutOwners(slots: readonly Slot[]): string[] {
  const conditions = new Set(
    slots.flatMap(({ emptyIf }) => emptyIf.map(({ condition }) => condition)),
  );
  return [...conditions].flatMap((condition) => {
    const owners = slots.filter(({ emptyIf }) =>
      emptyIf.some((test) => test.condition === condition),
    );
    const options = [...new Set(owners.map(({ layout }) => layout.sensor))].flatMap((sensor) =>
      sensor ? option("--empty-if", `${condition.text}@${sensor}`) : [],
    );
    return options.length > 1
      ? `${condition.text} was applied to both sensors. Say whose it is, with either or both of ${options.join(" ")}`
      : [];
  });
}

/** Those that are mapped, and those that the file has under their standard names. */
function objectsIn(names: string[], { objects }: Layout): ObjectLayout[] {
  const mapped = objects.filter(({ isMapped }) => isMapped);
  const taken = mapped.flatMap(({ columns }) => columnsOf(names, columns.range_m.reference));
  const isFree = (reference: string): boolean =>
    columnsOf(names, reference).some((index) => !taken.includes(index));
  const [plain, ...sensors] = objects.map((one) => one.isMapped || one.needed.every(isFree));
  // Beside plain columns, a name such as camera_range_m may be only a note on them.
  return objects.filter((one, index) =>
    index === 0 ? plain : one.isMapped || (sensors[index - 1] && !plain),
  );
}

/** Unless it names its sensor, a condition goes with the one that reads its column, or else is named most like it. */
function ownersOf(
  { reference, sensor: owner }: Condition,
  objects: ObjectLayout[],
): ObjectLayout[] {
  if (owner) return objects.filter(({ sensor }) => sensor === owner);
  const words = wordsOf(reference).split(" ");
  const likeness = objects.map(({ sensor = "", columns }) => {
    if (Object.values(columns).some((column) => column.reference === reference)) return Infinity;
    const own = [sensor, ...wordsOf(columns.range_m.reference).split(" ")];
    return words.filter((word) => own.includes(word)).length;
  });
  return objects.filter((_, index) => likeness[index] === Math.max(...likeness));
}

/** A slot for each range column. Every other field has as many columns, or one that all share. */
function slotsOf(cells: Cells, layout: ObjectLayout, emptyIf: Condition[]): Slot[] {
  const { columns } = layout;
  const ranges = cells.findAll(columns.range_m.reference, byPosition(columns.range_m.name));
  const spread = (reference: string, indices: number[], canShare: boolean): number[] => {
    if (indices.length === ranges.length) return indices;
    if (indices.length === 0 || (indices.length === 1 && canShare)) {
      return ranges.map(() => indices.at(0) ?? -1);
    }
    throw cells.reader.error(
      `${reference} and ${columns.range_m.reference} must have a column for each object, but have ${indices.length} and ${ranges.length}`,
    );
  };
  const fields = OBJECT_FIELDS.map((field) => {
    const { name, reference } = columns[field];
    const indices = reference === "" ? [] : cells.findAll(reference, byPosition(name));
    return { field, indices: spread(reference, indices, SHARED_FIELDS.includes(field)) };
  });
  const tests = emptyIf.map((condition) => ({
    condition,
    indices: spread(condition.reference, cells.findAll(condition.reference), true),
  }));
  return ranges.map((_, slot) => ({
    layout,
    index: Object.fromEntries(
      fields.map(({ field, indices }) => [field, indices[slot]]),
    ) as Slot["index"],
    emptyIf: tests.map(({ condition, indices }) => ({ condition, index: indices[slot] })),
    defaultId: ranges.length > 1 ? slot + 1 : 0,
  }));
}
