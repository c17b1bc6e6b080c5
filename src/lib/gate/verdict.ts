import type { Scope } from "../evaluate/scope.js";
import type { RowResult } from "../evaluate/verdicts/suite-tally.js";
import type { Heading } from "../report/heading.js";
import { rowName, type Amendment } from "./amendments.js";

/** A command that shows a failure. A recording has no scenario or seed. */
export interface Evidence {
  command: string;
  scenario?: string;
  seed?: number;
  impactKph?: number;
}

export interface GateRow extends RowResult, Pick<Amendment, "ownTarget"> {
  name: string;
  failsGate: boolean;
  waiver?: { reason: string; needed: boolean };
  /** Its worst failing run, if it has one. */
  evidence: Evidence | null;
}

export interface Regression {
  row: string;
  description: string;
  evidence: Evidence | null;
}

/** What came of one entry of a plan, before its waivers. */
export interface EntryOutcome extends Heading {
  seed: number | null;
  /** Null for recordings. */
  trials: number | null;
  confidence: number | null;
  /** What was run, in a few words. */
  size: string;
  /** Only some of a suite's scenarios were asked for. */
  partial: boolean;
  /** A protocol's. */
  scope?: Scope;
  rows: (RowResult & Pick<GateRow, "evidence">)[];
  against: (Heading & { regressions: Regression[] }) | null;
}

export interface EntryResult extends Omit<EntryOutcome, "rows"> {
  name: string;
  passed: boolean;
  rows: GateRow[];
}

export interface GateResult extends Heading {
  plan: { file: string; sha256: string } | null;
  /** No row fails the gate, and nothing regressed. */
  passed: boolean;
  partial: boolean;
  requireApplicable: boolean;
  suites: EntryResult[];
}

/** A waiver excuses a row's miss. It does not excuse its getting worse. */
export function judgeEntry(
  name: string,
  outcome: EntryOutcome,
  amendments: ReadonlyMap<string, Amendment>,
  requireApplicable: boolean,
): EntryResult {
  // What could not be judged at all must not read as a pass.
  const mustApply = requireApplicable || outcome.rows.every(({ worst }) => worst === null);
  const rows = outcome.rows.map((row): GateRow => {
    const { ownTarget, waiver } = amendments.get(row.id) ?? {};
    const fallsShort = row.worst ? row.status !== "met" : mustApply;
    return {
      name: rowName(row),
      ...row,
      failsGate: fallsShort && !waiver,
      ownTarget,
      waiver: waiver && { ...waiver, needed: fallsShort },
    };
  });
  const isUntested = outcome.untestedFaults !== undefined;
  const falls = rows.some(({ failsGate }) => failsGate) || (isUntested && requireApplicable);
  return {
    name,
    ...outcome,
    passed: !falls && !outcome.against?.regressions.length,
    partial: outcome.partial || isUntested || rows.some(({ partial }) => partial),
    rows,
  };
}
