import { html } from "htl";
import { toJson } from "../../lib/files/json.js";
import { plural } from "../../lib/report/format.js";
import { describeFinding } from "../../lib/report/search-report.js";
import type { Finding } from "../../lib/search/finding.js";
import type { SearchResult } from "../../lib/search/search.js";
import type { Preset } from "../../lib/sim/sensors/settings.js";
import { downloadButton } from "../elements.js";
import { replayLink } from "../links.js";

export type Search = SearchResult & { arbiter: string; preset: Preset };

export const findingLink = ({ name, seed, scenario }: Finding, arbiter: string): HTMLElement =>
  replayLink({ arbiter, seed, scenario: `${name}.json`, file: toJson(scenario, 0) }, "Replay it");

/** This page again, with its map held at the finding's own values. */
function mapLink({ kind, values }: Finding, { arbiter, preset }: Search): HTMLElement | null {
  const query = Object.entries({ arbiter, sensors: preset, kind, ...values });
  const href = `?${String(new URLSearchParams(query.map((pair) => pair.map(String))))}`;
  return Object.keys(values).length > 1 ? html`<a href=${href}>Map around it</a>` : null;
}

/** Numbered as they are on the map. */
export function findingList(search: Search): HTMLElement {
  const { arbiter, findings, unexamined } = search;
  const items = findings.map(
    (finding) => html`<li><b>Fails ${finding.frequency}.</b> ${describeFinding(finding)}
      <div class="bar small">${findingLink(finding, arbiter)}${mapLink(finding, search)}
        ${downloadButton("Download its scenario", `${finding.name}.json`, () => toJson(finding.scenario))}
      </div></li>`,
  );
  const more = `Failures were also seen in ${plural(unexamined.length, "region")} that the budget did not stretch to.`;
  return html`<div>
    ${items.length > 0 ? html`<ol class="findings">${items}</ol>` : null}
    ${unexamined.length > 0 ? html`<p>${more}</p>` : null}
  </div>`;
}

/** For the overview: what each of an arbiter's searches came to. */
export function findingsInBrief(searches: readonly Search[]): HTMLElement {
  const lines = searches.map(({ arbiter, preset, findings, runs }) => {
    const first = findings.at(0);
    const query = String(new URLSearchParams({ arbiter, sensors: preset }));
    const found = html`<a href="pages/failures.html?${query}">${first ? plural(findings.length, "finding") : "no finding"}</a>`;
    return html`<li>With ${preset} sensors, a search of ${plural(runs.total, "run")} has ${found}. ${first && [describeFinding(first), " ", findingLink(first, arbiter), "."]}</li>`;
  });
  return html`<ul>${lines}</ul>`;
}
