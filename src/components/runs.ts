import { acceptanceSuite } from "../lib/evaluate/rows.js";
import { Scorecard, type AcceptanceTable } from "../lib/evaluate/scorecard.js";
import { readArrow } from "../lib/files/run-arrow.js";
import type { RunRecord } from "../lib/files/run-columns.js";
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
      const own = rows.filter((row) => row.arbiter === arbiter);
      return [arbiter, new Scorecard(acceptanceSuite()).add(own).judge()];
    }),
  );
}
