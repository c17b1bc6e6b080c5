import * as Plot from "@observablehq/plot";
import { html } from "htl";
import { benefitRows, describeArbiter } from "../lib/studies/benefit-table.js";
import { fixed, formatBound, percent } from "../lib/report/format.js";
import {
  falseAlerts,
  gainOf,
  type BenefitPoint,
  type BenefitStudy,
  type BenefitView,
} from "../lib/studies/benefit.js";
import type { Version } from "../lib/studies/provenance.js";
import { COLOURS } from "./colours.js";
import { legend, table } from "./elements.js";
import { plot, pointNames } from "./plot.js";
import { commandFor, reproduce } from "./sources.js";

export function benefitChart(
  points: readonly BenefitPoint[],
  { width, ...view }: BenefitView & { width: number },
): HTMLElement {
  const { nuisance } = view;
  const avoided = view.gain === "risk" ? "Injury risk avoided" : "Crashes avoided";
  const upper = (point: BenefitPoint): number => falseAlerts(point, nuisance).upperPer100Km;
  const lostKph = ({ driving }: BenefitPoint): number => driving.brakeCosts?.meanSpeedLostKph ?? 0;
  const x = (point: BenefitPoint): number => falseAlerts(point, nuisance).per100Km;
  const y = (point: BenefitPoint): number => gainOf(point, view).share;
  const swept = points
    .filter(({ stoppingDelayS }) => stoppingDelayS !== null)
    .sort((a, b) => (a.stoppingDelayS ?? 0) - (b.stoppingDelayS ?? 0));
  const named = points.filter(({ asItIs }) => asItIs).sort((a, b) => y(b) - y(a));
  const mostAlerts = Math.max(10, ...points.map(upper));
  const tip = (point: BenefitPoint): string =>
    `${describeArbiter(point)}\nAvoided: ${percent(y(point))}\nFalse alerts: ${fixed(x(point), 1)} per 100 km (${falseAlerts(point, nuisance).episodes} in all), under ${formatBound(upper(point))}\nSpeed lost to a false Brake: ${fixed(point.driving.brakeCosts?.meanSpeedLostKph, 0, "km/h")}`;
  const bound =
    (side: "lower" | "upper") =>
    (point: BenefitPoint): number =>
      gainOf(point, view)[side];
  const labels = pointNames(
    named.map((point) => ({ x: x(point), y: y(point), text: point.arbiter })),
  );
  const chart = plot(`${avoided} against false alerts`, {
    width,
    height: 460,
    marginTop: 26,
    marginLeft: 48,
    marginBottom: 40,
    x: {
      type: "symlog",
      domain: [0, mostAlerts],
      inset: 14,
      ticks: [0, 1, 3, 10, 30, 100, 300, 1000].filter((tick) => tick <= mostAlerts),
      tickFormat: "d",
      grid: true,
      labelOffset: 36,
      label: `False ${nuisance === "Brake" ? "Brakes" : "Warns and Brakes"} per 100 km (log scale)`,
    },
    y: {
      domain: [0, 1],
      insetBottom: 26,
      insetTop: 24,
      tickFormat: percent,
      grid: true,
      label: `${avoided}, by weight`,
    },
    r: { domain: [0, 100], range: [0, 26] },
    marks: [
      Plot.dot(points, { x, y, r: lostKph, fill: COLOURS.muted, fillOpacity: 0.2 }),
      Plot.ruleY(named, { y, x1: x, x2: upper, stroke: COLOURS.muted, markerEnd: "tick" }),
      Plot.ruleX(named, { x, y1: bound("lower"), y2: bound("upper"), stroke: COLOURS.muted }),
      Plot.line(swept, { x, y, stroke: COLOURS.featured }),
      Plot.dot(swept, { x, y, r: 3.5, fill: COLOURS.featured }),
      Plot.dot(named, { x, y, r: 6, symbol: "diamond2", fill: COLOURS.ink }),
      labels,
      Plot.tip(points, Plot.pointer({ x, y, title: tip })),
    ],
  });
  const key = legend([
    ["●", COLOURS.featured, "guardian at each caution"],
    ["◆", COLOURS.ink, "an arbiter as it is, with its 95% interval and its bound on false alerts"],
    ["⬤", COLOURS.muted, "the area is the speed that a false Brake would cost, on average"],
  ]);
  return html`<div>${key}${chart}</div>`;
}

export function benefitTable(points: readonly BenefitPoint[], view: BenefitView): HTMLElement {
  const [header, ...rows] = benefitRows(points, view);
  return table(header, rows);
}

export function benefitSources(study: BenefitStudy, version: Version): HTMLElement {
  const { points, crashTable, drives, mapping } = study;
  const files = Object.entries({
    "--crashes": crashTable,
    "--drives": drives,
    "--mapping": mapping,
  }).flatMap(([flag, name]) => (name ? [flag, version.paths[name] ?? name] : []));
  const delaysS = points
    .flatMap(({ stoppingDelayS }) => stoppingDelayS ?? [])
    .sort((a, b) => a - b);
  const sweep = ["sweep", "--param", `stoppingDelayS=${delaysS.join()}`, ...files];
  return html`<div>
    ${reproduce(commandFor(version, sweep), "the line")}
    ${reproduce("npx tsx src/data/benefit.json.ts", "every point, with the same GUARDIAN_ variables")}
  </div>`;
}
