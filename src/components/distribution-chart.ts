import * as Plot from "@observablehq/plot";
import aq from "arquero/dist/arquero.min.js";
import { brushX, rollups, select as selectNode, ticks, type D3BrushEvent } from "d3";
import { html } from "htl";
import type { Run } from "../lib/evaluate/run.js";
import type { RunRecord } from "../lib/files/run-columns.js";
import { count, formatValue, percent, plural } from "../lib/report/format.js";
import {
  distributionOf,
  select,
  sideBins,
  type Distribution,
  type Measure,
  type Selection,
} from "../lib/studies/distribution.js";
import { COLOURS } from "./colours.js";
import { withCommas } from "./elements.js";
import { replayLink } from "./links.js";

const ROW_HEIGHT = 74;
const MARGINS = { marginTop: 26, marginBottom: 42, marginLeft: 8, marginRight: 8 };
const SEEDS_SHOWN = 30;

const TAILS: [string, Selection][] = [
  ["Lowest 10", "lowest"],
  ["Highest 10", "highest"],
  ["Infinite", "infinite"],
  ["Never responded", "never"],
];

/** One distribution for each of the arbiters in each of the scenarios. */
export function distributionsOf(
  rows: readonly RunRecord[],
  arbiters: readonly string[],
  scenarios: readonly string[],
  measure: Measure,
): Distribution[] {
  const wanted = (row: RunRecord): boolean =>
    arbiters.includes(row.arbiter) && scenarios.includes(row.scenario);
  const groups = aq
    .from(rows.filter(wanted))
    .groupby("arbiter", "scenario")
    .objects({ grouped: "entries" });
  return (groups as unknown as [string, [string, RunRecord[]][]][]).flatMap(([, byScenario]) =>
    byScenario.map(([, runs]) => distributionOf(runs, measure)),
  );
}

interface Options {
  width: number;
  /** What tells the distributions apart. */
  by: "arbiter" | "scenario";
  line: { at: number; label: string };
}

/** Histograms on one axis. Dragging over them, or choosing a tail, lists the runs there. */
export function distributionChart(
  distributions: readonly Distribution[],
  measure: Measure,
  options: Options,
): HTMLElement {
  const chart = histograms(distributions, measure, options);
  const list = html`<div class="small seeds" aria-live="polite"></div>`;
  const show = (selection: Selection): void =>
    list.replaceChildren(
      ...distributions.map((one) => seedList(one, selection, measure, options.by)),
    );

  const toValue = (xPx: number): number => chart.scale("x")?.invert?.(xPx) as number;
  const bottom = Number(chart.getAttribute("height")) - MARGINS.marginBottom;
  const brush = brushX()
    .extent([
      [0, MARGINS.marginTop],
      [options.width, bottom],
    ])
    .on("end", ({ selection }: D3BrushEvent<unknown>) => {
      if (selection) show((selection as [number, number]).map(toValue) as [number, number]);
    });
  const brushLayer = selectNode(chart).append("g").call(brush);
  const choose = (tail: Selection) => (): void => {
    brush.clear(brushLayer);
    show(tail);
  };
  show("lowest");
  return html`<div>${chart}
    <div class="bar small">Drag across the chart to list its runs, or choose:
      ${TAILS.map(([label, tail]) => html`<button onclick=${choose(tail)}>${label}</button>`)}
    </div>${list}</div>`;
}

function seedList(
  distribution: Distribution,
  selection: Selection,
  { unit }: Measure,
  by: Options["by"],
): HTMLElement {
  const { arbiter, scenario } = distribution;
  const samples = select(distribution, selection);
  const links = samples.slice(0, SEEDS_SHOWN).map(({ seed, value }) => {
    const link = replayLink({ arbiter, scenario, seed });
    link.title = value === null ? "never responded" : formatValue(value, unit);
    return link;
  });
  const more =
    samples.length > SEEDS_SHOWN ? ` and ${count(samples.length - SEEDS_SHOWN)} more` : "";
  return html`<div><b>${distribution[by]}</b>, ${plural(samples.length, "seed")}${samples.length > 0 ? ": " : ""}${withCommas(links)}${more}</div>`;
}

function histograms(
  distributions: readonly Distribution[],
  measure: Measure,
  { width, by, line }: Options,
): Plot.Plot & Element {
  const { min, max, step, unit } = measure;
  const side = sideBins(measure);
  const sideNames = new Map(Object.entries(side).map(([name, position]) => [position, name]));
  const binName = (position: number): string =>
    sideNames.get(position) ?? `about ${formatValue(position, unit)}`;
  const bars = distributions.flatMap((distribution) => {
    const bins = rollups(
      distribution.samples,
      (samples) => samples.length,
      ({ position }) => position,
    );
    const tallest = Math.max(...bins.map(([, runs]) => runs));
    return bins.map(([position, runs]) => ({
      name: distribution[by],
      position,
      // A single run has to stay visible beside a thousand.
      height: Math.max(0.05, runs / tallest),
      tip: `${binName(position)}: ${plural(runs, "run")}, ${percent(runs / distribution.samples.length)}`,
      runs,
    }));
  });
  const caption = ({ median, misses, ...names }: Distribution): string =>
    `${names[by]}: median ${formatValue(median, unit)}${misses > 0 ? `, ${count(misses)} never` : ""}`;
  const halo = { stroke: COLOURS.paper, fill: COLOURS.ink };
  const margin = (side.never - side["∞"]) / 2;
  const early = unit === "cycles" ? "; negative is early" : "";
  return Plot.plot({
    ...MARGINS,
    width,
    height: distributions.length * ROW_HEIGHT + MARGINS.marginTop + MARGINS.marginBottom,
    ariaLabel: `${measure.title}, by ${by}`,
    style: { fontSize: "11px" },
    x: {
      domain: [side.less - margin, side.never + margin],
      ticks: [...ticks(min, max, width / 130), ...sideNames.keys()],
      tickFormat: (position: number) => sideNames.get(position) ?? String(position),
      label: `${measure.title} (${unit === "s" ? "s" : "cycles of 50 ms"}${early})`,
      labelAnchor: "center",
      labelArrow: false,
    },
    y: { axis: null, domain: [0, 1.4] },
    fy: { axis: null, domain: distributions.map((distribution) => distribution[by]) },
    marks: [
      Plot.rectX(
        [
          [side.less - margin, side.less + margin],
          [side.more - margin, side.never + margin],
        ],
        { x1: "0", x2: "1", fillOpacity: 0.06 },
      ),
      Plot.ruleY([0], { strokeOpacity: 0.3 }),
      Plot.rectY(bars, {
        fy: "name",
        x1: ({ position }: (typeof bars)[0]) => position - step * 0.45,
        x2: ({ position }: (typeof bars)[0]) => position + step * 0.45,
        y: "height",
        fill: COLOURS[measure.decision],
      }),
      Plot.ruleX([line.at], { strokeDasharray: "4 3" }),
      Plot.text([line.label], {
        x: () => line.at,
        fy: () => distributions[0][by],
        frameAnchor: "top",
        dy: -16,
      }),
      Plot.text(
        bars.filter(({ position }) => sideNames.has(position)),
        { ...halo, fy: "name", x: "position", y: "height", text: "runs", dy: -7 },
      ),
      Plot.text(distributions, {
        ...halo,
        fy: by,
        text: caption,
        frameAnchor: "top-left",
        dy: 2,
        dx: 2,
        fontSize: 12,
      }),
      Plot.tip(bars, Plot.pointerX({ fy: "name", x: "position", y: "height", title: "tip" })),
    ],
  });
}
