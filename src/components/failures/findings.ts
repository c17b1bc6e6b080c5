import { groups } from "d3";
import { html } from "htl";
import { toJson } from "../../lib/files/json.js";
import { fixed, plural } from "../../lib/report/format.js";
import { RUN_PHRASES } from "../../lib/report/run-phrases.js";
import { describeFailure } from "../../lib/report/search-report.js";
import type { Finding } from "../../lib/search/finding.js";
import type { Preset } from "../../lib/sim/sensors/settings.js";
import { describeRate } from "../../lib/studies/findings.js";
import { downloadButton } from "../elements.js";
import { replayLink } from "../links.js";
import { KIND_TITLES } from "./kind-titles.js";

/** Whose search it was. */
interface Searched {
  arbiter: string;
  preset: Preset;
}

const HARMS = {
  contact: "Missed Brakes: a contact that could have been avoided",
  "early-brake": "False Brakes: too early, or for nothing",
};

export function findingLink(finding: Finding, arbiter: string, text = "Replay it"): HTMLElement {
  const { name, seed, scenario, hazard, finish, impactKph } = finding;
  const { contact, timeout, earlyBrake, fails } = RUN_PHRASES;
  const ending = finish === "contact" ? `${contact} ${fixed(impactKph, 1, "km/h")}` : timeout;
  const run = { arbiter, seed, scenario: `${name}.json`, file: toJson(scenario, 0) };
  return replayLink(run, text, [fails, hazard === "contact" ? ending : earlyBrake]);
}

/** This page again, with its map held at the finding's own values. */
function mapLink({ kind, values }: Finding, { arbiter, preset }: Searched): HTMLElement | null {
  const query = Object.entries({ arbiter, sensors: preset, kind, ...values });
  const href = `?${String(new URLSearchParams(query.map((pair) => pair.map(String))))}#around-a-failure`;
  return Object.keys(values).length > 1 ? html`<a href=${href}>Map around it</a>` : null;
}

/** By harm, and then by kind of encounter. They come worst first, and are numbered as on the map. */
export function findingGroups(findings: readonly Finding[], searched: Searched): HTMLElement {
  const item = (finding: Finding): HTMLElement =>
    html`<li value=${findings.indexOf(finding) + 1}>${finding.title}: ${describeFailure(finding)}, on ${describeRate(finding)}.
      <div class="bar small">${findingLink(finding, searched.arbiter)}${mapLink(finding, searched)}
        ${downloadButton("Download its scenario", `${finding.name}.json`, () => toJson(finding.scenario))}
      </div></li>`;
  const harms = groups(
    findings,
    ({ hazard }) => hazard,
    ({ kind }) => kind,
  ).map(
    ([hazard, kinds]) =>
      html`<div><h3>${HARMS[hazard]}</h3>${kinds.map(
        ([kind, own]) => html`<details class="findings">
        <summary><b>${KIND_TITLES[kind]}</b>, ${plural(own.length, "finding")}. The worst: ${describeFailure(own[0])}, on ${describeRate(own[0])}.</summary>
        <ol>${own.map(item)}</ol>
      </details>`,
      )}</div>`,
  );
  return html`<div>${harms}</div>`;
}
