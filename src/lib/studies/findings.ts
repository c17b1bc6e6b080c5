// A search's findings, by the harm that they do.
import { count, plural, sentenceList } from "../report/format.js";
import { describeFailure, searchVerdict } from "../report/search-report.js";
import { HAZARD_NAMES } from "../search/candidate-runner.js";
import type { Finding } from "../search/finding.js";
import type { SearchResult } from "../search/search.js";
import type { Answer } from "./standing.js";

const isRare = ({ frequency }: Finding): number => Number(frequency === "on rare seeds");

/** Contacts come before early Brakes, and what fails often before what is rare. Then the harder, or likelier. */
export const worstFirst = (findings: readonly Finding[]): Finding[] =>
  findings.toSorted(
    (a, b) =>
      HAZARD_NAMES.indexOf(a.hazard) - HAZARD_NAMES.indexOf(b.hazard) ||
      isRare(a) - isRare(b) ||
      b.impactKph - a.impactKph ||
      b.failureRate - a.failureRate,
  );

export const describeRate = ({ failures, runs }: Finding): string =>
  failures > 0
    ? `${count(failures)} of ${count(runs)} seeds`
    : `one seed, and none of ${count(runs)} more`;

export function describeSearch(arbiter: string, search: SearchResult): Answer {
  const { findings, runs, unexamined } = search;
  const worst = worstFirst(findings).at(0);
  if (!worst) return [searchVerdict(search)];
  const contacts = findings.filter(({ hazard }) => hazard === "contact").length;
  const counts = [
    `${plural(contacts, "way")} to miss a Brake`,
    `${count(findings.length - contacts)} to Brake too early`,
  ];
  return [
    `The worst failure of ${arbiter} is ${describeFailure(worst)}, on ${describeRate(worst)}: ${worst.title.replace(/^At/, "when driving at")}.`,
    `In ${plural(runs.total, "run")}, the search found ${sentenceList(counts)}.`,
    unexamined.length > 0 &&
      `It saw failures in ${plural(unexamined.length, "more region")}, and had no runs left to examine them.`,
  ];
}
