import { AXES, type AxisName } from "../search/axes.js";
import type { Finding } from "../search/finding.js";
import { hasPeople, MAX_PEOPLE_KPH } from "../search/kinds.js";
import type { SearchResult } from "../search/search.js";
import type { Block } from "./document.js";
import { count, fixed, formatInterval, percent, plural } from "./format.js";
import { describeLabel, withCaveat, type Heading } from "./heading.js";
import { originBlock } from "./origin.js";

export interface SearchOutput extends Heading, Omit<SearchResult, "findings"> {
  seed: number;
  budget: number;
  /** `file` and `command` are null without --out. */
  findings: (Finding & { sentence: string; file: string | null; command: string | null })[];
}

const HAZARD_WORDS = { contact: "avoidable contacts", "early-brake": "early Brakes" };

function describeSpeeds([fromKph, toKph]: Finding["region"]["speedsKph"]): string {
  return fromKph === toKph
    ? `at ${fixed(fromKph, 1, "km/h")}`
    : `at ${fixed(fromKph, 1)} to ${fixed(toKph, 1, "km/h")}`;
}

function describeEarlyBrake({ marginS, brakeOnsets }: Finding): string {
  if (marginS === null) return "a Brake for nothing";
  // The margin is the first Brake's, and it may be a later one that was early.
  if (brakeOnsets > 1) return `${brakeOnsets} Brakes in one run, at least one of them early`;
  return `an early Brake, with a margin of ${fixed(marginS, 2, "s")}`;
}

export function describeFailure(finding: Finding): string {
  const { hazard, finish, impactKph, contacts } = finding;
  if (hazard === "contact" && finish === "timeout") return "still closing when time ran out";
  if (hazard === "contact")
    return `an avoidable contact, closing at ${fixed(impactKph, 1, "km/h")}`;
  const after = contacts > 0 ? ` (and then contact, in ${plural(contacts, "run")})` : "";
  return describeEarlyBrake(finding) + after;
}

export function describeFinding(finding: Finding): string {
  const { title, failures, runs, failureRate, interval, region } = finding;
  const rate = `${count(failures)} of ${count(runs)} fresh seeds (${percent(failureRate)}; ${formatInterval(interval, "share")})`;
  return `${title}: ${describeFailure(finding)}, on ${rate}. Shrunk from failures ${describeSpeeds(region.speedsKph)}, in: ${region.kinds.join(", ")}.`;
}

export function searchVerdict({
  findings,
  runs,
  unexamined,
}: Pick<SearchResult, "findings" | "runs" | "unexamined">): string {
  const tried = `in ${plural(runs.total, "run")}`;
  if (findings.length === 0) {
    return `No failure was found ${tried}. That says nothing of other encounters, or of a failure too narrow or too rare for so few.`;
  }
  const rare = findings.filter(({ frequency }) => frequency === "on rare seeds").length;
  const more =
    unexamined.length > 0 ? ` Not examined: ${plural(unexamined.length, "more region")}.` : "";
  return `${plural(findings.length, "finding")} ${tried}${rare > 0 ? `, ${rare} of them on rare seeds only` : ""}.${more}`;
}

const describePeople = (sensors: string): string =>
  `People are met at up to ${MAX_PEOPLE_KPH} km/h.${sensors === "basic" ? " Basic sensors give no width or class to tell them by: try road sensors too." : ""}`;

export function describeCoverage(
  result: Omit<SearchResult, "findings">,
  sensors: string,
): string[] {
  const { runs, covered, unavoidableContacts, timeouts, leastMarginS } = result;
  return [
    `${count(runs.covering)} runs were spread evenly, ${count(runs.climbing)} climbed towards failure, and ${count(runs.examining)} shrank and confirmed.`,
    `Kinds of encounter: ${covered.kinds.join(", ")}; all on a straight road, with no driver.`,
    ...(covered.kinds.some(hasPeople) ? [describePeople(sensors)] : []),
    ...(covered.faults ? [`Faults, one in each run: ${covered.faults.join(", ")}.`] : []),
    `Not counted: ${plural(unavoidableContacts, "contact")} too late to blame, and ${plural(timeouts, "timeout")}. The least margin that avoided contact was ${fixed(leastMarginS, 2, "s")}.`,
  ];
}

function findingBlocks(
  findings: SearchOutput["findings"],
  frequency: Finding["frequency"],
): Block[] {
  const own = findings.filter((finding) => finding.frequency === frequency);
  if (own.length === 0) return [];
  return [
    { title: `Fails ${frequency}` },
    ...own.flatMap(({ sentence, command }): Block[] => [
      { list: [sentence] },
      { commands: command ? [command] : [] },
    ]),
  ];
}

function document(output: SearchOutput): Block[] {
  const { arbiter, seed, findings, unexamined, covered } = output;
  const ranges = Object.entries(covered.ranges).map(([name, [min, max]]) => {
    const { label, unit } = AXES[name as AxisName];
    return [label, name, `${min} to ${max} ${unit}`];
  });
  const unsaved = findings.some(({ file }) => file === null);
  return [
    { title: `${arbiter}: a search from seed ${seed}, ${describeLabel(output)}` },
    originBlock(output),
    ...(["nearly always", "often", "on rare seeds"] as const).flatMap((one) =>
      findingBlocks(findings, one),
    ),
    {
      lines:
        unexamined.length > 0
          ? ["More failures were seen, and not examined. Narrow the domain, or raise --budget:"]
          : [],
    },
    {
      list: unexamined.map(
        ({ hazard, kinds, speedsKph }) =>
          `${HAZARD_WORDS[hazard]} ${describeSpeeds(speedsKph)}, in: ${kinds.join(", ")}`,
      ),
    },
    { title: "What was covered" },
    { lines: describeCoverage(output, output.sensors) },
    { table: [["Axis", "In a domain file", "Range"], ...ranges] },
    {
      lines: unsaved
        ? [
            "Add --out FOLDER to get each finding as a scenario file, with the command that traces it.",
          ]
        : [],
    },
    { lines: withCaveat(searchVerdict(output), output) },
  ];
}

export const SEARCH_REPORT = { document };
