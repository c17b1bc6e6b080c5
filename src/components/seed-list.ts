import { html } from "htl";
import { count, formatValue, plural } from "../lib/report/format.js";
import {
  describeMeasured,
  select,
  type Distribution,
  type Measure,
  type Selection,
} from "../lib/studies/distribution.js";
import { withCommas } from "./elements.js";
import { replayLink } from "./links.js";

const SEEDS_SHOWN = 30;

export const TAILS = {
  lowest: "Lowest 10",
  highest: "Highest 10",
  infinite: "Infinite",
  never: "Never responded",
} satisfies Record<Selection & string, string>;

/** The selected runs of each distribution, under a line that says what they were selected by. */
export function seedList(
  distributions: readonly Distribution[],
  selection: Selection,
  measure: Measure,
  by: "arbiter" | "scenario",
): HTMLElement {
  const { title, unit } = measure;
  const which =
    typeof selection === "string"
      ? TAILS[selection].toLowerCase()
      : `from ${selection.map((value) => formatValue(value, unit)).join(" to ")}`;
  const line = (distribution: Distribution): HTMLElement => {
    const { arbiter, scenario } = distribution;
    const samples = select(distribution, selection);
    const shown = samples.slice(0, SEEDS_SHOWN);
    const links = shown.map(({ seed, value }) =>
      replayLink({ arbiter, scenario, seed }, seed, [describeMeasured(measure, value)]),
    );
    const ends = new Set(
      [shown.at(0), shown.at(-1)]
        .flatMap((sample) => sample?.value ?? [])
        .map((value) => formatValue(value, unit)),
    );
    const values = ends.size > 0 ? ` (${[...ends].join(" to ")})` : "";
    const more =
      samples.length > SEEDS_SHOWN ? ` and ${count(samples.length - SEEDS_SHOWN)} more` : "";
    return html`<div><b>${distribution[by]}</b>, ${plural(samples.length, "seed")}${links.length > 0 ? ": " : ""}${withCommas(links)}${values}${more}</div>`;
  };
  return html`<div><div>${title}, ${which}:</div>${distributions.map(line)}</div>`;
}
