import { Cells } from "../../files/cells.js";
import { columnKey } from "../../files/csv-columns.js";
import { CsvReader } from "../../files/csv-reader.js";
import { timestampIn } from "../../files/csv-values.js";
import { quoted, UnreadableFile } from "../../input-error.js";

const MAX_LABELS = 100_000;
const FILE_COLUMN = /^((log|csv)?file(name|path)?|path|log(name)?|recording)$/;
const RUN_COLUMN = /^run(id|name)?$/;

/** A window of time in which an alert is right. */
export interface Label {
  line: number;
  /** The log and the run that it is in. Empty for whichever has its times. */
  file: string;
  run: string;
  fromS: number;
  toS: number;
  /** Its times are Unix seconds, read from timestamps. */
  isTimestamped: boolean;
}

/** Reads a table of `from_s` and `to_s`, with `run` and `file` if it has them. */
export function parseLabels(name: string, text: string, warn?: (warning: string) => void): Label[] {
  const labels: Label[] = [];
  const seen = new Map<string, number>();
  let indices: number[] = [];
  const reader: CsvReader = new CsvReader(name, {
    required: ["from_s", "to_s"],
    refuse: (message) =>
      new UnreadableFile(`${message}; labels need from_s and to_s, and may have run and file`),
    header(names) {
      cells.setHeader(names);
      const place = (pattern: RegExp): number => {
        const found = [...names.keys()].filter((index) => pattern.test(columnKey(names[index])));
        if (found.length < 2) return found.at(0) ?? -1;
        const exact = found.filter((index) => /^(file|run)$/.test(columnKey(names[index])));
        if (exact.length === 1) return exact[0];
        throw reader.error(
          `${found.map((index) => names[index].trim()).join(" and ")} both say where a window is; keep one`,
        );
      };
      indices = [place(FILE_COLUMN), place(RUN_COLUMN), cells.find("from_s"), cells.find("to_s")];
      const unread = names.filter((one, index) => one.trim() !== "" && !indices.includes(index));
      if (unread.length > 0 && indices[0] < 0 && indices[1] < 0) {
        warn?.(
          `${name}: a window counts in whichever log has its times, since ${unread.map(quoted).join(", ")} is not read. If that names the log or the run, call it file or run`,
        );
      }
    },
    record(record) {
      const texts = indices.map((index) => cells.text(record, index));
      const stamps = texts.slice(2).map(timestampIn);
      const [fromS, toS] = stamps.map((s, i) => s ?? cells.number(record, indices[2 + i]) ?? NaN);
      if (!(fromS <= toS)) throw reader.error("a window needs from_s, and to_s at or after it");
      // A blank, as merged cells leave, goes on with the file or the run above.
      const above = labels.at(-1);
      const file = texts[0] || (above?.file ?? "");
      const run = texts[1] || (file === above?.file ? above.run : "");
      const key = JSON.stringify([file, run, fromS, toS]);
      if (seen.has(key)) throw reader.error(`this window is on line ${seen.get(key)} already`);
      if (labels.length === MAX_LABELS) throw reader.error(`more than ${MAX_LABELS} windows`);
      seen.set(key, reader.line);
      const isTimestamped = stamps[0] !== undefined;
      labels.push({ line: reader.line, file, run, fromS, toS, isTimestamped });
    },
  });
  const cells = new Cells(reader);
  reader.push(text);
  reader.end();
  if (labels.length === 0) throw new UnreadableFile(`${name}: no records under the header`);
  return labels;
}
