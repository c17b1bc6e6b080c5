import * as Plot from "@observablehq/plot";
import * as aq from "arquero";
import { brushX, rollups, select as selectNode, ticks, type D3BrushEvent } from "d3";
import { html } from "htl";
import type { RunRecord } from "../lib/files/run-columns.js";
import { count, formatValue, percent, plural } from "../lib/report/format.js";
import {
  binsOf,
  distributionOf,
  sideBins,
  type Distribution,
  type Measure,
  type Selection,
} from "../lib/studies/distribution.js";
import { parameter, setParameters } from "./address.js";
import { COLOURS } from "./colours.js";
import { figures } from "./elements.js";
import { plot } from "./plot.js";
import { seedList, TAILS } from "./seed-list.js";

const ROW_HEIGHT = 74;
const MARGINS = { marginTop: 26, marginBottom: 42, marginLeft: 8, marginRight: 14 };

/** One distribution for each of the arbiters in each of the scenarios. */
export function distributionsOf(
  rows: readonly RunRecord[],
  arbiters: readonly string[],
  scenarios: readonly string[],
  measure: Measure,
): Distribution[] {
  const wanted = (row: RunRecord): boolean =>
    arbiters.includes(row.arbiter) && scenarios.includes(row.scenario);
  if (!rows.some(wanted)) return [];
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

/** A stretch is written with its measure's title, since it means nothing on another axis. */
const textOf = (selection: Selection, { title }: Measure): string =>
  typeof selection === "string" ? selection : [...selection, title].join("~");

function selectionIn(text = "", measure: Measure): Selection {
  if (Object.hasOwn(TAILS, text)) return text as keyof typeof TAILS;
  const [from, to, title] = text.split("~");
  return title === measure.title && Number(from) <= Number(to)
    ? [Number(from), Number(to)]
    : "lowest";
}

/** Histograms on one axis. Dragging over them, or choosing a tail, lists the runs there. */
export function distributionChart(
  distributions: readonly Distribution[],
  measure: Measure,
  options: Options,
): HTMLElement {
  const { by, width } = options;
  const name = `${by}-seeds`;
  const chart = histograms(distributions, measure, options);
  const scale = chart.scale("x") as Required<Plot.Scale>;
  const list = html`<div class="small seeds" aria-live="polite"></div>`;
  const buttons = Object.entries(TAILS).map(
    ([tail, label]) =>
      html<HTMLButtonElement>`<button value=${tail} onclick=${() => choose(tail as Selection)}>${label}</button>`,
  );
  const bottom = Number(chart.getAttribute("height")) - MARGINS.marginBottom;
  const toValue = (xPx: number): number => Number((scale.invert(xPx) as number).toFixed(2));
  const brush = brushX()
    // A finger on the chart has to scroll the page.
    .touchable(false)
    .extent([
      [0, MARGINS.marginTop],
      [width, bottom],
    ])
    .on("end", ({ selection, sourceEvent }: D3BrushEvent<unknown>) => {
      if (selection && sourceEvent) choose((selection as number[]).map(toValue) as Selection);
    });
  const brushLayer = selectNode(chart).append("g").call(brush);

  function show(selection: Selection): void {
    const stretch =
      typeof selection === "string" ? null : selection.map((value) => scale.apply(value) as number);
    brush.move(brushLayer, stretch as [number, number] | null);
    for (const button of buttons) button.ariaPressed = String(button.value === selection);
    list.replaceChildren(seedList(distributions, selection, measure, by));
  }

  function choose(selection: Selection): void {
    setParameters({ [name]: textOf(selection, measure) });
    show(selection);
  }

  show(selectionIn(parameter(name), measure));
  return html`<div>${chart}
    <div class="bar small">List the runs in a tail, or drag across the chart with a mouse: ${buttons}</div>
    ${list}${binFigures(distributions, measure, by)}</div>`;
}

/** The number of runs at each position. */
const countsOf = ({ samples }: Distribution): [position: number, runs: number][] =>
  rollups(
    samples,
    ({ length }) => length,
    ({ position }) => position,
  );

function nameOf(position: number, measure: Measure): string {
  const side = Object.entries(sideBins(measure)).find(([, at]) => at === position);
  return side?.[0] ?? formatValue(position, measure.unit);
}

function binFigures(
  distributions: readonly Distribution[],
  measure: Measure,
  by: Options["by"],
): HTMLElement {
  return figures([`By ${by}`, measure.title, "Runs"], () =>
    distributions.flatMap((one) =>
      countsOf(one).map(([position, runs]) => [one[by], nameOf(position, measure), count(runs)]),
    ),
  );
}

function histograms(
  distributions: readonly Distribution[],
  measure: Measure,
  { width, by, line }: Options,
): Plot.Plot & Element {
  const { min, max, unit } = measure;
  const side = sideBins(measure);
  const sideNames = new Map(Object.entries(side).map(([name, position]) => [position, name]));
  const bars = distributions.flatMap((distribution) => {
    const bins = countsOf(distribution);
    const binOf = binsOf(distribution.scenario, measure);
    const tallest = Math.max(...bins.map(([, runs]) => runs));
    return bins.map(([position, runs]) => ({
      name: distribution[by],
      position,
      bin: binOf(position),
      // A single run has to stay visible beside a thousand.
      height: Math.max(0.05, runs / tallest),
      tip: `${nameOf(position, measure)}: ${plural(runs, "run")}, ${percent(runs / distribution.samples.length)}`,
      runs,
    }));
  });
  const caption = ({ median, misses, ...names }: Distribution): string =>
    `${names[by]}: median ${formatValue(median, unit)}${misses > 0 ? `, ${count(misses)} never` : ""}`;
  const halo = { stroke: COLOURS.paper, fill: COLOURS.ink };
  const margin = (side.never - side["∞"]) / 2;
  const early = min < -1 ? "; negative is early" : "";
  return plot(`${measure.title}, by ${by}`, {
    ...MARGINS,
    width,
    height: distributions.length * ROW_HEIGHT + MARGINS.marginTop + MARGINS.marginBottom,
    style: { fontSize: "11px" },
    x: {
      domain: [side.less - margin, side.never + margin],
      ticks: [...ticks(Math.ceil(min), max, width / 130), ...sideNames.keys()],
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
        x1: ({ bin }: (typeof bars)[0]) => bin[0],
        x2: ({ bin }: (typeof bars)[0]) => bin[1],
        insetRight: 0.5,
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
