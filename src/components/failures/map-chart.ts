import * as Plot from "@observablehq/plot";
import { pointer } from "d3";
import { html } from "htl";
import { AXES, type AxisName } from "../../lib/search/axes.js";
import type { MapCell, MapOptions } from "../../lib/search/margin-map.js";
import { cellsAt, type Marker } from "../../lib/studies/margins.js";
import { COLOURS } from "../colours.js";
import { legend } from "../elements.js";
import { plot } from "../plot.js";

/** Each band's least margin, and its colour. They grow darker with the time to spare. */
const BANDS: [number, string][] = [
  [-Infinity, "#fde7a1"],
  [0.2, "#bfe3c9"],
  [0.4, "#72bfcf"],
  [0.8, "#4a90c9"],
  [1.5, "#6a66c2"],
];
const CONTACT = "#c4261d";

export function axisLabel(axis: AxisName): string {
  const { label, unit } = AXES[axis];
  return unit ? `${label} (${unit})` : label;
}

function colourOf({ threat, contacts, timeouts, marginS }: MapCell): string {
  if (threat === "unavoidable") return COLOURS.NoAction;
  if (contacts + timeouts > 0) return CONTACT;
  if (threat === "none") return "var(--theme-background-alt)";
  return BANDS.findLast(([leastS]) => (marginS ?? 0) >= leastS)?.[1] as string;
}

function signOf({ threat, contacts, timeouts, earlyBrakes }: MapCell): string {
  if (threat === "unavoidable") return "╱";
  return contacts + timeouts > 0 ? "✕" : earlyBrakes > 0 ? "!" : "";
}

const KEY: Parameters<typeof legend>[0] = [
  ...BANDS.map(([leastS, colour], index): [string, string, string] => [
    "■",
    colour,
    index === 0 ? `margin under ${BANDS[1][0]} s` : `from ${leastS} s`,
  ]),
  ["✕", "var(--missed)", "avoidable contact, or a timeout"],
  ["!", COLOURS.ink, "early Brake"],
  ["╱", COLOURS.ink, "too late to blame"],
  ["□", COLOURS.muted, "no threat"],
  ["①", COLOURS.featured, "a finding in this slice"],
];

interface Options extends Pick<MapOptions, "x" | "y"> {
  width: number;
  found: readonly Marker[];
  chosen: MapCell;
  onchoose: (cell: MapCell) => void;
}

export function mapChart(cells: readonly MapCell[], options: Options): HTMLElement {
  const { x, y, width, found, chosen, onchoose } = options;
  const edges = {
    x1: (cell: MapCell) => cell.x[0],
    x2: (cell: MapCell) => cell.x[1],
    y1: (cell: MapCell) => cell.y[0],
    y2: (cell: MapCell) => cell.y[1],
  };
  const axis = (name: AxisName): Plot.ScaleOptions => ({
    domain: [AXES[name].min, AXES[name].max],
    label: axisLabel(name),
  });
  const chart = plot(`The margin over ${axisLabel(x)} and ${axisLabel(y)}`, {
    width,
    height: Math.min(440, 1.05 * width),
    marginTop: 32,
    marginBottom: 42,
    marginLeft: 34,
    marginRight: 12,
    x: { ...axis(x), labelOffset: 38 },
    y: axis(y),
    color: { type: "identity" },
    marks: [
      Plot.rect(cells, { ...edges, fill: colourOf, inset: 0.4 }),
      Plot.text(cells, {
        x: ({ point }: MapCell) => point.values[x],
        y: ({ point }: MapCell) => point.values[y],
        text: signOf,
        fontWeight: 700,
        fill: (cell: MapCell) =>
          colourOf(cell) === CONTACT ? "#fff" : cell.threat === "avoidable" ? "#111" : COLOURS.ink,
      }),
      Plot.rect([chosen], { ...edges, stroke: COLOURS.paper, strokeWidth: 6 }),
      Plot.rect([chosen], { ...edges, stroke: COLOURS.ink, strokeWidth: 2.5 }),
      Plot.dot(found, {
        x: "x",
        y: "y",
        r: 9,
        fill: COLOURS.paper,
        stroke: COLOURS.featured,
        strokeWidth: 2,
      }),
      Plot.text(found, { x: "x", y: "y", text: "number", fontWeight: 700 }),
    ],
  });
  chart.addEventListener("click", (event) => {
    const [xPx, yPx] = pointer(event, chart);
    const cell = cellsAt(cells, {
      x: chart.scale("x")?.invert?.(xPx) as number,
      y: chart.scale("y")?.invert?.(yPx) as number,
    }).at(0);
    if (cell) onchoose(cell);
  });
  return html`<div class="map">${legend(KEY)}${chart}</div>`;
}
