import {
  Bool,
  Float64,
  Int16,
  Table,
  tableFromIPC,
  Uint32,
  Utf8,
  vectorFromArray,
} from "apache-arrow";
import { cellOf, RUN_COLUMN_NAMES, RUN_COLUMNS, type RunRecord } from "./run-columns.js";

const TYPES = { text: Utf8, seed: Uint32, real: Float64, count: Int16, flag: Bool };

/** One row a run. `metadata` travels in the schema. */
export function arrowOf(rows: readonly RunRecord[], metadata: Record<string, string>): Table {
  const columns = RUN_COLUMN_NAMES.map((name) => {
    const values = rows.map((row) => cellOf(row, name));
    return [name, vectorFromArray(values, new TYPES[RUN_COLUMNS[name]]())] as const;
  });
  const table = new Table(Object.fromEntries(columns));
  for (const [key, value] of Object.entries(metadata)) table.schema.metadata.set(key, value);
  return table;
}

export function readArrow(bytes: ArrayBuffer | Uint8Array): {
  rows: RunRecord[];
  metadata: Map<string, string>;
} {
  const table = tableFromIPC(new Uint8Array(bytes));
  const columns = RUN_COLUMN_NAMES.map((name) => [...(table.getChild(name) ?? [])] as unknown[]);
  const rows = Array.from({ length: table.numRows }, (_, index) =>
    Object.fromEntries(RUN_COLUMN_NAMES.map((name, column) => [name, columns[column][index]])),
  );
  return { rows: rows as unknown as RunRecord[], metadata: table.schema.metadata };
}
