// Turns the rows of a Parquet file into records. It reads a row group at a time, and only the columns that are used.
import type { Cell } from "../../../files/cells.js";
import { missingFrom } from "../../../files/csv-header.js";
import { timestampIn } from "../../../files/csv-values.js";
import { familyFor, namedColumn, unitOf } from "../../mapping/column-names.js";
import { timeUnitOf, UNITS } from "../../mapping/fields.js";
import type { Layout } from "../../mapping/layout.js";
import { refusalOf } from "../../mapping/proposal.js";
import { describeRate, listed } from "../contents.js";
import type { Reading } from "../formats.js";
import type { LogFile } from "../log-file.js";
import { cellAt, nameOfPath, withChosenElements } from "../nested.js";
import { Table } from "./table.js";

const hasColumns = (names: string[], { required, alternatives }: Layout): boolean =>
  [required, ...alternatives].some((columns) => missingFrom(names, columns).length === 0);

/** Whether it is a log at all, and no other table. One that is damaged may be. */
export async function fitsLayout(file: LogFile, layout: Layout): Promise<boolean> {
  const table = await Table.open(file).catch(() => undefined);
  return (
    !table || hasColumns(withChosenElements(table.paths, layout.required).map(nameOfPath), layout)
  );
}

export async function readParquet({ file, reader }: Reading): Promise<void> {
  const { layout, mapping } = reader;
  const table = await Table.open(file);
  const paths = withChosenElements(table.paths, layout.required);
  const names = paths.map(nameOfPath);
  if (!hasColumns(names, layout)) {
    const cause = `${file.name}: no column ${missingFrom(names, layout.required).join(", ")}`;
    throw refusalOf(
      `${cause}. It holds:${listed(await describe(table))}They need a mapping`,
      names,
      mapping,
    );
  }
  const place = { line: 0 };
  const { read, used } = reader.startFile({ file: file.name, kind: "parquet", place }, names);
  const row: Cell[] = names.map(() => undefined);
  for (const group of table.groups) {
    const columns = await table.read(
      group,
      used.map((index) => paths[index]),
    );
    for (let at = 0; at < table.rowsIn(group); at++) {
      for (let i = 0; i < used.length; i++) {
        const cell = cellAt(columns[i][at], paths[used[i]], 1);
        // A data frame has NaN where a signal has no sample.
        row[used[i]] = Number.isNaN(cell) ? undefined : cell;
      }
      place.line++;
      if (used.some((index) => row[index] !== undefined)) read(row);
      else reader.counts.emptyRows++;
    }
  }
}

/** Each column, with its rate if one of them seems to be the time. */
async function describe(table: Table): Promise<string[]> {
  const spanS = await spanOf(table);
  return table.paths.map((path) => {
    const count = table.valuesIn(path);
    const size = spanS > 0 ? describeRate((count - 1) / spanS) : `values: ${count}`;
    return `${nameOfPath(path)} (${size})`;
  });
}

async function spanOf(table: Table): Promise<number> {
  const { paths, groups } = table;
  const time = familyFor("time_s", paths.map(nameOfPath).map(namedColumn)).at(0);
  if (!time || groups.length === 0) return NaN;
  const path = paths[time.index];
  async function timeS(group: number, at: number): Promise<number> {
    const [values] = await table.read(group, [path]);
    const cell = cellAt(values.at(at), path, 1);
    if (typeof cell === "string") return timestampIn(cell) ?? NaN;
    return typeof cell === "number"
      ? cell * UNITS.time_s[(time && unitOf("time_s", time)) ?? timeUnitOf(cell)]
      : NaN;
  }
  return (await timeS(groups[groups.length - 1], -1)) - (await timeS(groups[0], 0));
}
