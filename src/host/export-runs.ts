import { extname } from "node:path";
import type { Run, Trials } from "../lib/evaluate/run.js";
import { PREVIEW_LABEL } from "../lib/evaluate/scope.js";
import { cellOf, RUN_COLUMN_NAMES, type RunRecord } from "../lib/files/run-columns.js";
import { InputError } from "../lib/input-error.js";
import { replaceFile } from "./files.js";
import type { BenchSpec } from "./open-bench.js";
import { runPlan } from "./run-plan.js";

type Encoder = (batches: AsyncIterable<RunRecord[]>) => AsyncIterable<string | Uint8Array>;

async function* asCsv(batches: AsyncIterable<RunRecord[]>): AsyncIterable<string> {
  const { csvLines } = await import("../lib/files/csv-writer.js");
  yield csvLines([[...RUN_COLUMN_NAMES, "label"]]);
  for await (const rows of batches) {
    yield csvLines(
      rows.map((row) => [...RUN_COLUMN_NAMES.map((name) => cellOf(row, name)), PREVIEW_LABEL]),
    );
  }
}

async function* asArrow(batches: AsyncIterable<RunRecord[]>): AsyncIterable<Uint8Array> {
  const { AsyncByteQueue, RecordBatchFileWriter } = await import("apache-arrow");
  const { arrowOf } = await import("../lib/files/run-arrow.js");
  // Arrow's own queue has no back-pressure, and would grow with the job. This one is emptied each batch.
  const pieces: Uint8Array[] = [];
  const sink = new AsyncByteQueue();
  sink.write = (piece) => void pieces.push(piece as Uint8Array);
  const writer = new RecordBatchFileWriter().reset(sink);
  for await (const rows of batches) {
    // Given a whole table, the writer would end the file after it.
    for (const batch of arrowOf(rows, { label: PREVIEW_LABEL }).batches) writer.write(batch);
    yield Buffer.concat(pieces.splice(0));
  }
  writer.finish();
  yield Buffer.concat(pieces);
}

const ENCODERS = new Map<string, Encoder>([
  [".csv", asCsv],
  [".arrow", asArrow],
]);

/** Runs a plan for one spec, handing each batch to `take`, and exports the runs if asked to. */
export async function runAndExport(
  spec: BenchSpec,
  plan: readonly Trials[],
  options: { workers?: number; export?: string },
  take: (runs: Run[]) => void,
): Promise<void> {
  const batches = runPlan([spec], plan, options.workers);
  if (options.export === undefined) {
    for await (const [runs] of batches) take(runs);
    return;
  }
  const encode = ENCODERS.get(extname(options.export).toLowerCase());
  if (!encode)
    throw new InputError(`cannot export to ${options.export}: name a .csv or .arrow file`);
  async function* rows(): AsyncIterable<RunRecord[]> {
    for await (const [runs] of batches) {
      take(runs);
      yield runs.map((run) => ({ arbiter: spec.name, ...run }));
    }
  }
  await replaceFile(options.export, async (write) => {
    for await (const data of encode(rows())) await write(data);
  });
}
