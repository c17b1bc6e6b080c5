import { columnsOf } from "../../files/csv-columns.js";
import { isUnitless, unitIn } from "../../files/csv-units.js";
import { quoted } from "../../input-error.js";
import { UNITS } from "./fields.js";
import type { Layout } from "./layout.js";
import { option } from "./mapping.js";

/** What is wrong, if a file's row of units says that a column is not in the unit that it is read in. */
export function faultInUnits(
  { columns }: Layout,
  names: readonly string[],
  units: readonly string[],
): string | undefined {
  const clashes = Object.values(columns).flatMap(({ field, reference, hasUnit }) => {
    if (hasUnit || reference === "" || Object.keys(UNITS[field]).length === 0) return [];
    const toSi = (cell: string): number | undefined => UNITS[field][unitIn(cell) ?? ""];
    const cell = columnsOf(names, reference)
      .map((index) => units.at(index)?.trim() ?? "")
      .find((one) => !isUnitless(one) && toSi(one) !== 1);
    if (cell === undefined) return [];
    const cure = option(
      "--column",
      `${field}=${reference}:${toSi(cell) ? unitIn(cell) : "FACTOR"}`,
    );
    return { claim: `${reference} in ${quoted(cell)}`, cure };
  });
  if (clashes.length === 0) return undefined;
  return `the row of units has ${clashes.map(({ claim }) => claim).join(", ")}; if that is so, say it with ${clashes.map(({ cure }) => cure).join(" ")}`;
}
