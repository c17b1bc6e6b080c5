import { readArrow } from "../lib/files/run-arrow.js";
import type { RunRecord } from "../lib/files/run-columns.js";
import type { Provenance } from "../lib/studies/provenance.js";
import type { Whose } from "./links.js";

export interface Runs {
  /** `arbiter` is the bench's name, with any settings in it. `bench` is what a replay needs of it. */
  rows: (RunRecord & { bench?: Whose })[];
  /** One to which no scenario is applicable is listed, and has no rows. */
  arbiters: string[];
  provenance: Provenance;
}

/** What `writeRuns` wrote. */
export function runsIn(bytes: ArrayBuffer): Runs {
  const { rows, metadata } = readArrow(bytes);
  const about = JSON.parse(metadata.get("about") ?? "") as {
    benches: [string, Whose][];
    provenance: Provenance;
  };
  const benches = new Map(about.benches);
  return {
    rows: rows.map((row) => ({ ...row, bench: benches.get(row.arbiter) })),
    arbiters: [...benches.keys()],
    provenance: about.provenance,
  };
}
