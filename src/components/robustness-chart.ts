import * as Plot from "@observablehq/plot";
import { groups } from "d3";
import { html } from "htl";
import type { Row } from "../lib/evaluate/verdicts/suite.js";
import type { RowResult } from "../lib/evaluate/verdicts/suite-tally.js";
import {
  capitalised,
  formatInterval,
  formatMeasured,
  formatValue,
  percent,
} from "../lib/report/format.js";
import type { Limit, StressResult } from "../lib/studies/robustness.js";
import { isClearMiss, standingOf } from "../lib/studies/standing.js";
import { COLOURS } from "./colours.js";
import { legend, table, withNote } from "./elements.js";
import { plot } from "./plot.js";

/** @param sound Whether every row is met with no fault. If not, no level can be said to hold. */
export function limitTable(limits: readonly Limit[], sound: boolean): HTMLElement {
  const header = sound
    ? ["Tolerated", "First miss", "Rows missed there"]
    : ["No further row is missed at", "One is missed at", "Further rows missed there"];
  return table(
    ["Fault, weakest first", ...header],
    limits.map(({ figure, tolerated, broken, missed, isLoss, endedEarly }) => [
      capitalised(figure),
      tolerated?.level ?? (isLoss ? "no" : "the basic level only"),
      broken
        ? withNote(broken.level, missed.some(isClearMiss) ? null : "too close to call")
        : "none",
      missed.map(({ title }) => title).join("; ") +
        (endedEarly ? `; and perhaps more, as only ${broken?.trials} runs were needed` : ""),
    ]),
  );
}

/** One row's worst value at each level of each fault. */
export function degradationChart(
  results: readonly StressResult[],
  { id, title, target }: Row,
  width: number,
): HTMLElement {
  const { unit } = target;
  const points = results.map(({ figure, level, table }) => {
    const row = table.rows.find((row) => row.id === id) as RowResult;
    const { worst } = row;
    const name = capitalised(/\d/.test(level) ? `${figure}, ${level}` : figure);
    const measured = worst
      ? `${formatMeasured(worst, unit)} in ${worst.label}\n95% interval: ${formatInterval(worst.interval, unit)}`
      : "";
    return {
      figure,
      name,
      status: worst && standingOf([row]),
      value: worst?.value ?? null,
      ...worst?.interval,
      tip: `${name}\n${measured}`,
    };
  });
  if (points.every(({ status }) => !status)) {
    return html`<p>This row is not applicable to this arbiter.</p>`;
  }
  type Point = (typeof points)[0];
  const chart = plot(`${title}, under each fault`, {
    width: Math.min(width, 760),
    marginLeft: 168,
    marginRight: 64,
    marginBottom: 40,
    x: {
      label: unit === "share" ? "Share of runs" : `Median (${unit})`,
      labelOffset: 36,
      tickFormat: unit === "share" ? percent : undefined,
      ticks: width / 200,
      grid: true,
      inset: 8,
    },
    y: { label: null, domain: points.map(({ name }) => name), tickSize: 0 },
    color: {
      domain: ["met", "unsure", "missed"],
      range: ["var(--met)", COLOURS.muted, "var(--missed)"],
    },
    symbol: { domain: ["met", "unsure", "missed"], range: ["square", "circle", "times"] },
    marks: [
      Plot.ruleX([target.value], { strokeDasharray: "4 3" }),
      groups(points, ({ figure }) => figure).map(([, levels]) =>
        Plot.line(levels, { x: "value", y: "name", strokeOpacity: 0.25 }),
      ),
      Plot.ruleY(points, {
        y: "name",
        x1: "lower",
        x2: "upper",
        stroke: "status",
        strokeOpacity: 0.5,
      }),
      Plot.dot(points, {
        x: "value",
        y: "name",
        stroke: "status",
        symbol: "status",
        strokeWidth: 2.5,
        r: 3.5,
      }),
      Plot.text(points, {
        y: "name",
        frameAnchor: "right",
        textAnchor: "end",
        dx: 62,
        text: ({ value }: Point) => formatValue(value, unit),
      }),
      Plot.tip(points, Plot.pointerY({ x: "value", y: "name", title: "tip" })),
    ],
  });
  const key = legend([
    ["□", "var(--met)", "met, with its 95% interval"],
    ["○", COLOURS.muted, "too few runs to confirm"],
    ["✕", "var(--missed)", "missed"],
    ["┆", COLOURS.ink, "target"],
  ]);
  return html`<div>${key}${chart}</div>`;
}
