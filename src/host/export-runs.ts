import { extname } from "node:path";
import type { ArbiterParameters } from "../lib/arbiters/factory.js";
import { presetFor, type BenchSpec } from "../lib/evaluate/bench.js";
import type { Sampling } from "../lib/evaluate/runs/plan.js";
import type { Run } from "../lib/evaluate/runs/run.js";
import { PREVIEW_LABEL } from "../lib/evaluate/scope.js";
import type { SuiteTally } from "../lib/evaluate/verdicts/suite-tally.js";
import type { Suite } from "../lib/evaluate/verdicts/suite.js";
import { variationOf } from "../lib/evaluate/runs/variation.js";
import {
  cellOf,
  RUN_COLUMN_NAMES,
  RUN_COLUMNS,
  type Columns,
  type RunRecord,
} from "../lib/files/run-columns.js";
import { InputError } from "../lib/input-error.js";
import { Output } from "./outputs.js";
import { tallySuite } from "./pool.js";

/** Turns batches of records into the pieces of a file. */
interface Encoder {
  add(records: RunRecord[]): string | Uint8Array;
  end(): string | Uint8Array;
}

async function csvEncoder(more: Columns): Promise<Encoder> {
  const { csvLines } = await import("../lib/files/csv-writer.js");
  const names = [...RUN_COLUMN_NAMES, ...Object.keys(more)];
  const header = [names];
  return {
    add: (records) =>
      csvLines([
        ...header.splice(0),
        ...records.map((record) => names.map((name) => cellOf(record, name))),
      ]),
    end: () => "",
  };
}

async function arrowEncoder(more: Columns): Promise<Encoder> {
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
      for (const batch of arrowOf(records, { label: PREVIEW_LABEL }, more).batches)
        writer.write(batch);
      return Buffer.concat(pieces.splice(0));
    },
    end() {
      writer.finish();
      return Buffer.concat(pieces);
    },
  };
}

const FORMATS = new Map([
  [".csv", { encoder: csvEncoder, opening: /^arbiter,scenario,seed,firstWarnTtcS,/ }],
  [".arrow", { encoder: arrowEncoder, opening: /^ARROW1.{0,8000}?needlessAlerts/s }],
]);

export function recordsOf(
  runs: readonly Run[],
  spec: BenchSpec,
  suite: Pick<Suite, "scenarios" | "weights">,
): RunRecord[] {
  const presets = new Map(suite.scenarios.map((one) => [one.name, presetFor(spec, one)]));
  return runs.map((run) => ({
    arbiter: spec.name,
    label: PREVIEW_LABEL,
    sensors: presets.get(run.scenario) ?? presets.get(variationOf(run.scenario)),
    weight: suite.weights?.get(run.scenario),
    ...run,
  }));
}

interface ExportOptions extends Sampling {
  workers?: number;
  export?: string;
  force?: boolean;
  /** Is shown every batch of runs as well. */
  take?: (runs: Run[][]) => void;
}

/**
 * Scores a suite on each bench, and exports the runs if asked to.
 * @param values For each bench, the settings that tell it apart. Each gets a column.
 */
export async function tallyAndExportEach(
  specs: readonly BenchSpec[],
  suite: Suite,
  options: ExportOptions,
  values: readonly ArbiterParameters[] = [{}],
): Promise<SuiteTally[]> {
  const { export: file, take } = options;
  if (file === undefined) return tallySuite(specs, suite, options, take);
  const columnFor = (name: string): string => (name in RUN_COLUMNS ? `arbiter.${name}` : name);
  const isNumber = (name: string): boolean => values.every((own) => typeof own[name] === "number");
  const names = Object.keys(values[0]);
  const more: Columns = Object.fromEntries(
    names.map((name) => [columnFor(name), isNumber(name) ? "real" : "text"]),
  );
  const cells = values.map((own) =>
    Object.fromEntries(
      names.map((name) => [columnFor(name), isNumber(name) ? own[name] : String(own[name])]),
    ),
  );

  const format = FORMATS.get(extname(file).toLowerCase());
  if (!format) throw new InputError(`cannot export to ${file}: name a .csv or .arrow file`);
  const kind = { name: "export of runs", isOne: (start: string) => format.opening.test(start) };
  const output = await Output.claim(file, kind, options.force);
  const encoder = await format.encoder(more);
  return output.spool(async (write) => {
    const suiteTallies = await tallySuite(specs, suite, options, async (batch) => {
      take?.(batch);
      const records = batch.flatMap((runs, i) =>
        recordsOf(runs, specs[i], suite).map((record) => ({ ...record, ...cells[i] })),
      );
      if (records.length > 0) await write(encoder.add(records));
    });
    await write(encoder.end());
    return suiteTallies;
  });
}

export async function tallyAndExport(
  spec: BenchSpec,
  suite: Suite,
  options: ExportOptions,
): Promise<SuiteTally> {
  return (await tallyAndExportEach([spec], suite, options))[0];
}
