import { builtIn } from "../lib/arbiters/built-in.js";
import { appliesTo } from "../lib/evaluate/bench.js";
import { TableBuilder, type AcceptanceTable } from "../lib/evaluate/table.js";
import { readArrow } from "../lib/files/run-arrow.js";
import type { RunRecord } from "../lib/files/run-columns.js";
import { SCENARIOS } from "../lib/sim/scenarios.js";
import type { Provenance } from "../lib/studies/provenance.js";
import { loaded } from "./loading.js";

export interface Runs {
  rows: RunRecord[];
  arbiters: string[];
  provenance: Provenance;
}

export async function loadRuns(bytes: Promise<ArrayBuffer>): Promise<Runs> {
  const { rows, metadata } = readArrow(await loaded(bytes));
  return {
    rows,
    arbiters: [...new Set(rows.map(({ arbiter }) => arbiter))],
    provenance: JSON.parse(metadata.get("provenance") ?? "") as Provenance,
  };
}

/** Each arbiter's acceptance table. */
export function tablesOf({ rows, arbiters }: Runs): Map<string, AcceptanceTable> {
  return new Map(
    arbiters.map((arbiter) => {
      const skipped = SCENARIOS.filter((scenario) => !appliesTo(scenario, builtIn(arbiter) ?? {}));
      const builder = new TableBuilder().add(rows.filter((row) => row.arbiter === arbiter));
      return [arbiter, builder.judge({ notApplicable: skipped.map(({ name }) => name) })];
    }),
  );
}
