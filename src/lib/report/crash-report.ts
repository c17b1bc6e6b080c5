import type { CrashResult } from "../crashes/crash-suite.js";
import type { Scope } from "../evaluate/scope.js";
import type { Block } from "./document.js";
import { count, fixed, formatInterval, percent, plural } from "./format.js";
import { describeLabel, describeSeeds, withCaveat, type Heading } from "./heading.js";
import { originBlock } from "./origin.js";

const SEEDS_SHOWN = 3;
const DRIVERS = { none: "none", robot: "robot, 1.2 s after the first alert" };

export interface CrashOutput extends Heading {
  file: string;
  seed: number;
  trials: number;
  profiles: number;
  cases: number;
  dropped: number;
  assumption: string;
  injuryAssumptions: string[];
  scope: Scope;
  results: CrashResult[];
  replays: { driver: CrashResult["driver"]; scenario: string; seed: number; command: string }[];
}

function document(output: CrashOutput): Block[] {
  const { arbiter, file, seed, trials, profiles, cases, dropped, results, replays } = output;
  const commands = results.flatMap(({ driver }) =>
    replays
      .filter((replay) => replay.driver === driver)
      .slice(0, SEEDS_SHOWN)
      .map(({ command }) => command),
  );
  const header = [
    "Driver",
    "Avoided, by weight",
    "95% interval",
    "Contacts",
    "Of them too late to blame",
    "Timeouts",
    "Mean impact",
    "Injury risk, by weight",
    "Reduction (95% interval)",
  ];
  const rows = results.map((result) => [
    DRIVERS[result.driver],
    percent(result.avoided),
    formatInterval(result.avoidedInterval, "share"),
    `${count(result.contacts)}/${count(result.runs)}`,
    count(result.unavoidableContacts),
    count(result.timeouts),
    fixed(result.meanImpactKph, 1, "km/h"),
    `${percent(result.noSystemInjuryRisk)} to ${percent(result.injuryRisk)}`,
    `${percent(result.injuryRiskReduction)} (${formatInterval(result.injuryRiskReductionInterval, "share")})`,
  ]);
  return [
    {
      title: `${arbiter}: ${file}, ${describeSeeds(seed, trials, "case")}, ${describeLabel(output)}`,
    },
    originBlock(output),
    {
      lines: [
        `${plural(cases, "case")} from ${plural(profiles, "profile")}, with ${count(dropped)} more dropped as implausible.`,
      ],
    },
    { table: [header, ...rows] },
    { lines: commands.length > 0 ? ["The first failing runs (--json lists more):"] : [] },
    { commands },
    {
      lines: [
        "Injury risk is the mean over the cases: first with no system and no driver, and then with the arbiter and that row's driver.",
        ...output.injuryAssumptions,
      ],
    },
    { lines: withCaveat(output.assumption, output) },
  ];
}

export const CRASH_REPORT = { document };
