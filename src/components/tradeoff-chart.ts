import * as Plot from "@observablehq/plot";
import { groups, sort } from "d3";
import { html } from "htl";
import { rowById } from "../lib/evaluate/rows.js";
import { fixed, formatInterval, percent } from "../lib/report/format.js";
import {
  describePoint,
  missesNone,
  tradeoffFrontier,
  type FalseAlarm,
  type TradeoffPoint,
} from "../lib/studies/tradeoff.js";
import { COLOURS } from "./colours.js";
import { legend } from "./elements.js";
import { halfOf, plot, pointNames } from "./plot.js";

/** Where the bands lie on the TTC axis. A finite TTC is drawn no higher than `TOP_S`. */
const TOP_S = 8;
const INFINITE_S = 9.2;
const NEVER_S = -0.8;
const BAND_S = 0.6;
const NAMES_IN_TIP = 4;

const PANELS: [FalseAlarm, string][] = [
  ["empty-road-alerts", "On an empty road"],
  ["benign-alerts", "Behind a lead that slows mildly"],
];

function height({ ccrbTtcS }: TradeoffPoint): number {
  if (ccrbTtcS === null) return NEVER_S;
  return ccrbTtcS === Infinity ? INFINITE_S : Math.min(TOP_S, ccrbTtcS);
}

/** Points often share a spot, so its tip names them all, and the arbiters before the tunings. */
function tipFor(alike: readonly TradeoffPoint[], kind: FalseAlarm): string {
  const names = sort(alike, ({ tuning }) => tuning !== null).map(describePoint);
  const { share, interval } = alike[0].falseAlarms[kind];
  return [
    ...names.slice(0, NAMES_IN_TIP),
    ...(names.length > NAMES_IN_TIP ? [`and ${names.length - NAMES_IN_TIP} more`] : []),
    `TTC at the warning: ${fixed(alike[0].ccrbTtcS, 2, "s")}`,
    `False alarms: ${percent(share)} (95% interval ${formatInterval(interval, "share")})`,
  ].join("\n");
}

function panel(
  points: readonly TradeoffPoint[],
  kind: FalseAlarm,
  rowIds: readonly string[],
  width: number,
): Element {
  const x = (point: TradeoffPoint): number => point.falseAlarms[kind].share;
  const at = { x, y: height };
  const swept = points.filter(({ tuning }) => tuning !== null);
  const named = points.filter(({ tuning }) => tuning === null);
  const spots = groups(points, (point) => `${x(point)} ${point.ccrbTtcS}`).map(
    ([, alike]) => alike,
  );
  const filledIfPassing =
    (colour: string) =>
    (point: TradeoffPoint): string =>
      missesNone(point, rowIds) ? colour : COLOURS.paper;
  const limit = (id: string, otherwise: number): number =>
    rowIds.includes(id) ? rowById(id).target.value : otherwise;
  const allowed = {
    x1: 0,
    x2: limit(kind, 1),
    y1: limit("ccrb-warning-ttc", NEVER_S - BAND_S),
    y2: INFINITE_S + BAND_S,
  };
  // It runs out to both edges, so that it shows even where one tuning beats all the others.
  const best = tradeoffFrontier(points, kind).map((point) => [x(point), height(point)]);
  const frontier = best.length > 0 ? [[best[0][0], 0], ...best, [1, best[best.length - 1][1]]] : [];
  return plot(`The TTC at the warning against ${rowById(kind).title.toLowerCase()}`, {
    width,
    height: 420,
    marginTop: 26,
    marginLeft: 44,
    marginBottom: 42,
    x: {
      type: "sqrt",
      domain: [0, 1],
      inset: 10,
      ticks: [0, 0.02, 0.1, 0.25, 0.5, 1],
      tickFormat: percent,
      grid: true,
      label: "Runs with a false alarm (square-root scale)",
      labelOffset: 38,
    },
    y: {
      domain: [NEVER_S - BAND_S, INFINITE_S + BAND_S],
      ticks: [NEVER_S, 0, 1.7, 3, 4, 5, 6, 7, TOP_S, INFINITE_S],
      tickFormat: (s: number) =>
        ({ [NEVER_S]: "never", [TOP_S]: `${TOP_S}+`, [INFINITE_S]: "∞" })[s] ?? String(s),
      label: "Median TTC at the warning, worst CCRb cell (s)",
    },
    color: { type: "identity" },
    marks: [
      Plot.rectY([NEVER_S, INFINITE_S], {
        y1: (y: number) => y - BAND_S,
        y2: (y: number) => y + BAND_S,
        fillOpacity: 0.07,
      }),
      Plot.rect([allowed], {
        x1: "x1",
        x2: "x2",
        y1: "y1",
        y2: "y2",
        fill: COLOURS.acceptable,
        fillOpacity: 0.16,
      }),
      Plot.line(swept, {
        ...at,
        z: ({ tuning }: TradeoffPoint) => tuning?.loneSightings,
        stroke: COLOURS.muted,
        strokeOpacity: 0.3,
        strokeWidth: 1,
      }),
      Plot.line(frontier, { curve: "step-after", stroke: COLOURS.featured, strokeWidth: 2 }),
      // One that passes must not be hidden by one that does not.
      Plot.dot(
        sort(swept, (point) => missesNone(point, rowIds)),
        { ...at, r: 3.5, stroke: COLOURS.featured, fill: filledIfPassing(COLOURS.featured) },
      ),
      pointNames(named.map((point) => ({ x: x(point), y: height(point), text: point.arbiter }))),
      Plot.dot(named, {
        ...at,
        r: 6,
        symbol: "diamond2",
        stroke: COLOURS.ink,
        fill: filledIfPassing(COLOURS.ink),
      }),
      Plot.tip(
        spots,
        Plot.pointer({
          x: ([point]: TradeoffPoint[]) => x(point),
          y: ([point]: TradeoffPoint[]) => height(point),
          title: (alike: TradeoffPoint[]) => tipFor(alike, kind),
          lineWidth: 28,
        }),
      ),
    ],
  });
}

/** @param rowIds The rows that are switched on. */
export function tradeoffCharts(
  points: readonly TradeoffPoint[],
  rowIds: readonly string[],
  width: number,
): HTMLElement {
  const key = legend([
    ["◆", COLOURS.ink, "an arbiter as it is"],
    ["●", COLOURS.featured, "a tuning of guardian"],
    ["◇ ○", COLOURS.ink, "hollow: misses a row that is switched on"],
    ["━", COLOURS.featured, "the frontier of the tunings"],
    ["▮", "color-mix(in srgb, var(--met) 35%, transparent)", "what the two axes' rows allow"],
  ]);
  const panels = PANELS.map(
    ([kind, title]) =>
      html`<div><p class="chart-title">${title}</p>${panel(points, kind, rowIds, halfOf(width))}</div>`,
  );
  return html`<div>${key}<div class="pair">${panels}</div></div>`;
}
