import { acceptanceSuite } from "../../src/lib/evaluate/rows.js";
import { SuiteTally } from "../../src/lib/evaluate/verdicts/suite-tally.js";

const CCRB = ["ccrb-12m-2", "ccrb-12m-6", "ccrb-40m-2", "ccrb-40m-6"];
export const NAMES = {
  ccrb: CCRB,
  timed: ["hard-braking", "cut-in"],
  threats: ["hard-braking", "cut-in", ...CCRB],
  quiet: [
    "constant-lead",
    "empty-road",
    "benign-following",
    "closed-benign-following",
    "closed-empty-road",
  ],
  closedCcrb: CCRB.map((name) => `closed-${name}`),
  steady: ["closed-stopped-80", "closed-slower-110-50", "closed-stopped-30", "closed-stopped-130"],
};

const GOOD = {
  firstWarnTtcS: 2.5,
  firstBrakeTtcS: 1.4,
  warnLatencyCycles: 0,
  brakeLatencyCycles: 0,
  earlyAlert: false,
  endsInBrake: true,
  changes: 2,
  finish: "stopped",
  brakeOnsets: 1,
  releaseDelayS: 0.3,
  warnLeadS: 1,
  warnedS: 1,
  earlyBrake: false,
  earlyWarn: false,
  alertEndDelayS: 0,
};

/** Made-up runs with seeds from 0: faultless, but for the changes given for each. */
export function runsOf(scenario, changes) {
  const good = NAMES.quiet.includes(scenario) ? { ...GOOD, firstWarnTtcS: null } : GOOD;
  return changes.map((change, seed) => ({ scenario, seed, ...good, ...change }));
}

/** `total` changes, of which the first `count` are `change` and the rest are none. */
export const some = (count, total, change = {}) =>
  Array.from({ length: total }, (_, i) => (i < count ? change : {}));

export const each = (field, values) => values.map((value) => ({ [field]: value }));

export const rowOf = (table, id) => table.rows.find((row) => row.id === id);

export const judged = (id, runs, judging = {}) =>
  rowOf(new SuiteTally(acceptanceSuite()).add(runs).judge(judging.confidence), id);

export const missedRows = (table) =>
  table.rows.filter(({ status }) => status === "missed").map(({ id }) => id);
