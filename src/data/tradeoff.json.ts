import {
  FEATURED,
  labelOf,
  subjectNamed,
  subjectsFor,
  tablesFor,
  writeJson,
} from "../../scripts/site/loading.js";
import { CONTROLS } from "../lib/arbiters/controls.js";
import { TRADEOFF_SCENARIOS, tradeoffPoint, tunings } from "../lib/studies/tradeoff.js";

const TRIALS = 150;

const entries = [
  ...[...FEATURED, ...subjectsFor(CONTROLS)].map((subject) => ({ subject, tuning: null })),
  ...tunings().map((tuning) => ({
    subject: subjectNamed("guardian", { arbiter: tuning }),
    tuning,
  })),
];
const tables = await tablesFor(
  entries.map(({ subject }) => subject),
  TRADEOFF_SCENARIOS,
  TRIALS,
);

writeJson(TRIALS, {
  points: entries.map(({ subject, tuning }, i) =>
    tradeoffPoint(labelOf(subject), tuning, tables[i]),
  ),
});
