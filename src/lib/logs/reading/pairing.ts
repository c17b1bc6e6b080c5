import { isBlank, type Row } from "../../files/cells.js";
import { columnsIn, type Slot } from "../mapping/slots.js";

/** Finds a column that is mapped to an object, and yet never comes in the same record as a range. */
export class Pairing {
  /** Each is dropped once it has come with one. */
  private unpaired: { column: number; ranges: number[]; hasValues: boolean }[];

  constructor(slots: readonly Slot[]) {
    this.unpaired = [...new Set(slots.flatMap((slot) => columnsIn(slot)))].map((column) => ({
      column,
      ranges: slots
        .filter((slot) => columnsIn(slot).includes(column))
        .map(({ index }) => index.range_m),
      hasValues: false,
    }));
  }

  get strayColumn(): number | undefined {
    const isUnpaired = (index: number): boolean =>
      this.unpaired.some(({ column }) => column === index);
    return this.unpaired.find(({ hasValues, ranges }) => hasValues && !ranges.every(isUnpaired))
      ?.column;
  }

  note(row: Row): void {
    for (const one of this.unpaired) {
      if (isBlank(row[one.column])) continue;
      if (one.ranges.every((range) => isBlank(row[range]))) one.hasValues = true;
      else this.unpaired = this.unpaired.filter((other) => other !== one);
    }
  }
}
