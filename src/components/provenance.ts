import { html } from "htl";
import { PREVIEW_LABEL } from "../lib/evaluate/scope.js";
import { count } from "../lib/report/format.js";
import type { Provenance } from "../lib/studies/provenance.js";
import { table } from "./elements.js";

export function describeProvenance({
  commit,
  uncommittedChanges,
  seed,
  trials,
}: Provenance): string {
  const changes = uncommittedChanges ? " with uncommitted changes" : "";
  const source = commit ? `commit ${commit}${changes}` : "a copy outside git";
  return `A ${PREVIEW_LABEL} from ${source}: seeds ${seed} to ${count(seed + trials - 1)} of each scenario.`;
}

export function settingsDetails({ settings }: Provenance): HTMLElement {
  const rows = Object.entries(settings).flatMap(([part, values]) =>
    Object.entries(values).map(([name, value]) => [name, part, value]),
  );
  return html`<details><summary>Every setting behind these results</summary>${table(["Setting", "Part", "Value"], rows)}</details>`;
}
