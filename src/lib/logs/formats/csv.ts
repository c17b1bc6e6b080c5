import { CsvReader } from "../../files/csv-reader.js";
import type { Row } from "../../files/cells.js";
import { refusalOf } from "../mapping/proposal.js";
import { faultInUnits } from "../mapping/units-row.js";
import type { LogReader } from "../reading/log-reader.js";

/** Takes a CSV file's text in pieces. */
export function csvInto(reader: LogReader, file: string): Pick<CsvReader, "push" | "end"> {
  const { layout, mapping, counts } = reader;
  let table: { names: string[]; read: (row: Row) => void };
  const csv: CsvReader = new CsvReader(file, {
    required: layout.required,
    alternatives: layout.alternatives,
    refuse: (message, names) => refusalOf(message, names, mapping),
    header(names) {
      table = { names, ...reader.startFile({ file, kind: "csv", place: csv }, names) };
    },
    units(units) {
      const fault = faultInUnits(layout, table.names, units);
      if (fault) throw csv.error(`the row of units has ${fault}`);
    },
    record: (cells) => table.read(cells),
  });
  return {
    push: (text) => csv.push(text),
    end() {
      csv.end();
      counts.titleRows += csv.titleLines;
      counts.emptyRows += csv.emptyLines;
    },
  };
}
