// A suite on the overview: one line of verdict, which opens on its whole table.
import { html } from "htl";
import type { SettingTable } from "../lib/guardian/setting-table.js";
import { plural } from "../lib/report/format.js";
import type { Provenance } from "../lib/studies/provenance.js";
import {
  answerOf,
  describeCount,
  describeTightest,
  standingOf,
  type SampledTable,
} from "../lib/studies/standing.js";
import { acceptanceTable } from "./acceptance-table.js";
import { parameter, setParameters } from "./address.js";
import { answer, mark } from "./elements.js";
import { settingsDetails } from "./settings-table.js";
import {
  commandFor,
  describeProvenance,
  jsonDownload,
  metricsWords,
  reproduce,
} from "./sources.js";

/** What a suite's loader writes. */
export interface SuiteResults {
  provenance: Provenance;
  arbiters: (SampledTable & { parameters?: SettingTable; picture?: unknown })[];
}

export interface SuiteWords {
  /** As `--suite` takes it. */
  name: string;
  /** What it tries, in a few words. */
  title: string;
  about: string;
}

export const tableOf = ({ arbiters }: SuiteResults, arbiter: string): SuiteResults["arbiters"][0] =>
  arbiters.find((table) => table.arbiter === arbiter) as SuiteResults["arbiters"][0];

export function overallAnswer(suites: readonly SuiteResults[], arbiter: string): HTMLElement {
  const rows = suites.flatMap((suite) => tableOf(suite, arbiter).rows);
  const sensors = new Set(suites.map(({ provenance }) => provenance.sensors));
  return answer(`In simulation, with ${[...sensors].join(" and ")} sensors`, [
    `${answerOf({ rows })}, as far as ${plural(suites.length, "suite")} of tests can tell: ${arbiter} ${describeCount({ rows })}.`,
  ]);
}

const openSuites = (): string[] => parameter("open")?.split(",") ?? [];

export function suiteVerdict(
  results: SuiteResults,
  arbiter: string,
  { name, title, about }: SuiteWords,
): HTMLElement {
  const { provenance } = results;
  const table = tableOf(results, arbiter);
  const id = `the-${name}-table`;
  const imperfect = table.rows.filter(
    ({ status, worst }) => status === "met" && worst?.failures,
  ).length;
  const words = metricsWords(provenance, ...(name === "acceptance" ? [] : ["--suite", name]));
  const details = html<HTMLDetailsElement>`<details class="suite" id=${id} open=${openSuites().includes(name) || location.hash === `#${id}`}>
    <summary>
      <b>${mark(standingOf(table.rows), answerOf(table))}</b>
      <span><b>${title}.</b> In the ${name} table, it ${describeCount(table)}.
        <span class="small">${imperfect > 0 ? `It meets ${imperfect} in spite of some failing runs.` : ""} ${describeTightest(table)}</span></span>
    </summary>
    <p>${about} Each row is a requirement. It can be met and still have failing seeds; each opens its replay.</p>
    <div id=${name}>${acceptanceTable(table, { arbiter })}</div>
    <p class="small">${describeProvenance(provenance)}</p>
    ${reproduce(commandFor(provenance, words, { arbiter }))}
    ${table.parameters ? settingsDetails(table.parameters) : null}
    <div class="bar">${jsonDownload(`the ${name} table`, name, { ...provenance, arbiter }, () => ({ ...table, picture: undefined }))}</div>
  </details>`;
  details.ontoggle = () => {
    const others = openSuites().filter((other) => other !== name);
    setParameters({ open: [...others, ...(details.open ? [name] : [])].join() || undefined });
  };
  return details;
}
