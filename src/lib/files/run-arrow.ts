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
import {
  cellOf,
  RUN_COLUMN_NAMES,
  RUN_COLUMNS,
  type Columns,
  type RunRecord,
} from "./run-columns.js";

const TYPES = { text: Utf8, seed: Uint32, real: Float64, count: Int16, flag: Bool };

/** One record a run. `metadata` travels in the schema, and `more` names further columns. */
export function arrowOf(
  records: readonly RunRecord[],
  metadata: Record<string, string>,
  more: Columns = {},
): Table {
  const columns = Object.entries({ ...RUN_COLUMNS, ...more }).map(([name, type]) => {
    const values = records.map((record) => cellOf(record, name));
    return [name, vectorFromArray(values, new TYPES[type]())] as const;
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
