import { readArrow } from "../lib/files/run-arrow.js";
import type { RunRecord } from "../lib/files/run-columns.js";
import type { Provenance } from "../lib/studies/provenance.js";

export interface Runs {
  rows: RunRecord[];
  /** One to which no scenario is applicable is listed, and has no rows. */
  arbiters: string[];
  provenance: Provenance;
}

/** What `writeRuns` wrote. */
export function runsIn(bytes: ArrayBuffer): Runs {
  const { rows, metadata } = readArrow(bytes);
  return { rows, ...(JSON.parse(metadata.get("about") ?? "") as Omit<Runs, "rows">) };
}
