import * as Plot from "@observablehq/plot";
import { groups, sort } from "d3";
import { html } from "htl";
import { rowById } from "../lib/evaluate/rows.js";
import { fixed, formatInterval, percent, plural } from "../lib/report/format.js";
import {
  passesRows,
  tradeoffFrontier,
  type FalseAlarm,
  type TradeoffPoint,
} from "../lib/studies/tradeoff.js";
import { COLOURS } from "./colours.js";
import { legend, table } from "./elements.js";

/** Where the bands lie on the TTC axis. A finite TTC is drawn no higher than `TOP_S`. */
const TOP_S = 8;
const INFINITE_S = 8.9;
const NEVER_S = -0.6;
const BAND_S = 0.45;

export function describePoint({ arbiter, tuning }: TradeoffPoint): string {
  return tuning
    ? `Warn at ${tuning.warnTtcS} s, ${plural(tuning.loneSightings, "sighting")}`
    : arbiter;
}

function height({ ccrbTtcS }: TradeoffPoint): number {
  return ccrbTtcS === null
    ? NEVER_S
    : ccrbTtcS === Infinity
      ? INFINITE_S
      : Math.min(TOP_S, ccrbTtcS);
}

const missedTitles = ({ missedRows }: TradeoffPoint, rowIds: readonly string[]): string[] =>
  missedRows.filter((id) => rowIds.includes(id)).map((id) => rowById(id).title);

interface Options {
  width: number;
  kind: FalseAlarm;
  /** The rows that are switched on. */
  rowIds: string[];
}

export function tradeoffChart(
  points: readonly TradeoffPoint[],
  { width, kind, rowIds }: Options,
): HTMLElement {
  const x = (point: TradeoffPoint): number => point.falseAlarms[kind].share;
  const at = { x, y: height };
  const swept = points.filter(({ tuning }) => tuning !== null);
  const named = points.filter(({ tuning }) => tuning === null);
  const labels = groups(named, (point) => `${x(point)} ${height(point)}`).map(([, alike]) => ({
    ...alike[0],
    arbiter: alike.map(({ arbiter }) => arbiter).join(", "),
  }));
  const label = {
    ...at,
    text: "arbiter",
    dy: -14,
    fontSize: 13,
    fontWeight: 600,
    stroke: COLOURS.paper,
    fill: COLOURS.ink,
  };
  const filledIfPassing =
    (colour: string) =>
    (point: TradeoffPoint): string =>
      passesRows(point, rowIds) ? colour : COLOURS.paper;
  const tip = (point: TradeoffPoint): string =>
    [
      describePoint(point),
      `Worst-cell TTC: ${fixed(point.ccrbTtcS, 2, "s")}`,
      `False alarms: ${percent(x(point))} (${formatInterval(point.falseAlarms[kind].interval, "share")})`,
      ...missedTitles(point, rowIds).map((title) => `✗ ${title}`),
    ].join("\n");
  const region = [
    {
      x1: 0,
      x2: rowById(kind).target.value,
      y1: rowById("ccrb-warning-ttc").target.value,
      y2: INFINITE_S + BAND_S,
    },
  ];
  const bands = [
    { y: INFINITE_S, text: "Infinite TTC: warns before the gap closes" },
    { y: NEVER_S, text: "Never warns" },
  ];
  const chart = Plot.plot({
    width,
    height: 520,
    marginRight: 20,
    marginBottom: 40,
    ariaLabel: "Worst-cell CCRb TTC against the rate of false alarms",
    style: { fontSize: "12px" },
    x: {
      type: "sqrt",
      domain: [0, 1],
      inset: 12,
      ticks: [0, 0.02, 0.1, 0.25, 0.5, 1],
      tickFormat: percent,
      grid: true,
      label: `${rowById(kind).title} (square-root scale)`,
      labelOffset: 36,
    },
    y: {
      domain: [NEVER_S - BAND_S, INFINITE_S + BAND_S],
      ticks: [NEVER_S, 0, 1, 1.7, 3, 4, 5, 6, 7, TOP_S, INFINITE_S],
      tickFormat: (s: number) =>
        ({ [NEVER_S]: "n/a", [TOP_S]: `${TOP_S}+`, [INFINITE_S]: "∞" })[s] ?? String(s),
      label: "Median true TTC at the first warning, worst CCRb cell (s)",
    },
    color: { type: "identity" },
    marks: [
      Plot.rectY(bands, {
        y1: ({ y }: (typeof bands)[0]) => y - BAND_S,
        y2: ({ y }: (typeof bands)[0]) => y + BAND_S,
        fillOpacity: 0.07,
      }),
      Plot.text(bands, { y: "y", text: "text", dy: 12, fill: COLOURS.muted }),
      Plot.rect(region, {
        x1: "x1",
        x2: "x2",
        y1: "y1",
        y2: "y2",
        fill: COLOURS.acceptable,
        fillOpacity: 0.14,
      }),
      Plot.line(swept, {
        ...at,
        z: ({ tuning }: TradeoffPoint) => tuning?.loneSightings,
        stroke: COLOURS.muted,
        strokeOpacity: 0.3,
        strokeWidth: 1,
      }),
      Plot.line(tradeoffFrontier(points, kind), {
        ...at,
        curve: "step-after",
        stroke: COLOURS.featured,
        strokeWidth: 2,
      }),
      // Tunings often share a spot, where one that passes must not be hidden.
      Plot.dot(
        sort(swept, (point) => passesRows(point, rowIds)),
        { ...at, r: 4, stroke: COLOURS.featured, fill: filledIfPassing(COLOURS.featured) },
      ),
      Plot.dot(named, {
        ...at,
        r: 6,
        symbol: "diamond2",
        stroke: COLOURS.ink,
        fill: filledIfPassing(COLOURS.ink),
      }),
      Plot.text(
        labels.filter((point) => x(point) < 0.5),
        { ...label, textAnchor: "start", dx: 8, dy: -8 },
      ),
      Plot.text(
        labels.filter((point) => x(point) >= 0.5),
        { ...label, textAnchor: "end", dx: -8, dy: -8 },
      ),
      Plot.tip(points, Plot.pointer({ ...at, title: tip, lineWidth: 30 })),
    ],
  });
  const key = legend([
    ["●", COLOURS.featured, "a tuning of guardian"],
    ["◆", COLOURS.ink, "an arbiter as it is"],
    ["○ ◇", COLOURS.ink, "hollow: misses a row that is switched on"],
    ["━", COLOURS.featured, "frontier"],
    ["▮", "color-mix(in srgb, var(--met) 35%, transparent)", "acceptable on these two axes"],
  ]);
  return html`<div>${key}${chart}</div>`;
}

/** Who passes the rows that are switched on, and what stops the others. */
export function passTable(
  points: readonly TradeoffPoint[],
  rowIds: readonly string[],
): HTMLElement {
  return table(
    ["Arbiter", "Result", "Stopped by"],
    points.map((point) => [
      describePoint(point),
      passesRows(point, rowIds)
        ? html`<span class="met">✓ passes</span>`
        : html`<span class="missed">✗ fails</span>`,
      missedTitles(point, rowIds).join("; "),
    ]),
  );
}
