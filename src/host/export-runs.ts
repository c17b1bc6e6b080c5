import { extname } from "node:path";
import { presetFor, type BenchSpec } from "../lib/evaluate/bench.js";
import type { Sampling } from "../lib/evaluate/plan.js";
import type { Run } from "../lib/evaluate/run.js";
import { PREVIEW_LABEL } from "../lib/evaluate/scope.js";
import type { Scorecard } from "../lib/evaluate/scorecard.js";
import type { Suite } from "../lib/evaluate/suite.js";
import { cellOf, RUN_COLUMN_NAMES, type RunRecord } from "../lib/files/run-columns.js";
import { InputError } from "../lib/input-error.js";
import { spoolFile } from "./outputs.js";
import { scoreSuite } from "./pool.js";

/** Turns batches of records into the pieces of a file. */
interface Encoder {
  add(records: RunRecord[]): string | Uint8Array;
  end(): string | Uint8Array;
}

async function csvEncoder(): Promise<Encoder> {
  const { csvLines } = await import("../lib/files/csv-writer.js");
  const header = [RUN_COLUMN_NAMES];
  return {
    add: (records) =>
      csvLines([
        ...header.splice(0),
        ...records.map((record) => RUN_COLUMN_NAMES.map((name) => cellOf(record, name))),
      ]),
    end: () => "",
  };
}

async function arrowEncoder(): Promise<Encoder> {
  const { AsyncByteQueue, RecordBatchFileWriter } = await import("apache-arrow");
  const { arrowOf } = await import("../lib/files/run-arrow.js");
  // Arrow's own queue has no back-pressure, and would grow with the job. This one is emptied each batch.
  const pieces: Uint8Array[] = [];
  const sink = new AsyncByteQueue();
  sink.write = (piece) => void pieces.push(piece as Uint8Array);
  const writer = new RecordBatchFileWriter().reset(sink);
  return {
    add(records) {
      // Given a whole table, the writer would end the file after it.
      for (const batch of arrowOf(records, { label: PREVIEW_LABEL }).batches) writer.write(batch);
      return Buffer.concat(pieces.splice(0));
    },
    end() {
      writer.finish();
      return Buffer.concat(pieces);
    },
  };
}

const ENCODERS = new Map([
  [".csv", csvEncoder],
  [".arrow", arrowEncoder],
]);

export function recordsOf(
  runs: readonly Run[],
  spec: BenchSpec,
  suite: Pick<Suite, "scenarios">,
): RunRecord[] {
  const presets = new Map(suite.scenarios.map((one) => [one.name, presetFor(spec, one)]));
  return runs.map((run) => ({
    arbiter: spec.name,
    label: PREVIEW_LABEL,
    sensors: presets.get(run.scenario),
    ...run,
  }));
}

/** Scores a suite on one bench, and exports its runs if asked to. */
export async function scoreAndExport(
  spec: BenchSpec,
  suite: Suite,
  options: Sampling & { workers?: number; export?: string },
): Promise<Scorecard> {
  const file = options.export;
  if (file === undefined) return (await scoreSuite([spec], suite, options))[0];
  const encoder = await ENCODERS.get(extname(file).toLowerCase())?.();
  if (!encoder) throw new InputError(`cannot export to ${file}: name a .csv or .arrow file`);
  return spoolFile(file, async (write) => {
    const [scorecard] = await scoreSuite([spec], suite, options, async ([runs]) => {
      if (runs.length > 0) await write(encoder.add(recordsOf(runs, spec, suite)));
    });
    await write(encoder.end());
    return scorecard;
  });
}
