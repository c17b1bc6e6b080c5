import { columnsOf } from "../../files/csv-columns.js";
import { isUnitless, unitIn } from "../../files/csv-units.js";
import { quoted } from "../../input-error.js";
import type { Column } from "./column.js";
import { UNITS } from "./fields.js";
import type { Layout } from "./layout.js";
import { option } from "./mapping.js";

/**
 * What is wrong, if a file says that a column is not in the unit that it is read in.
 * @param knownOnly Passes over a unit that is none of the field's.
 */
export function faultInUnits(
  { columns, objects }: Layout,
  names: readonly string[],
  units: readonly string[],
  { knownOnly = false } = {},
): string | undefined {
  const all = new Set(
    [columns, ...objects.map((one) => one.columns)].flatMap((one): Column[] => Object.values(one)),
  );
  const clashes = [...all].flatMap(({ field, name, reference, hasUnit }) => {
    if (hasUnit || reference === "" || Object.keys(UNITS[field]).length === 0) return [];
    const toSi = (cell: string): number | undefined => UNITS[field][unitIn(cell) ?? ""];
    const cell = columnsOf(names, reference)
      .map((index) => units.at(index)?.trim() ?? "")
      .find((one) => !isUnitless(one) && (toSi(one) ?? Number(knownOnly)) !== 1);
    if (cell === undefined) return [];
    const cure = option("--column", `${name}=${reference}:${toSi(cell) ? unitIn(cell) : "FACTOR"}`);
    return { claim: `${reference} in ${quoted(cell)}`, cure };
  });
  if (clashes.length === 0) return undefined;
  return `${clashes.map(({ claim }) => claim).join(", ")}; if that is so, say it with ${clashes.map(({ cure }) => cure).join(" ")}`;
}
