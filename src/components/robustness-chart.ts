import * as Plot from "@observablehq/plot";
import { groups } from "d3";
import { html } from "htl";
import type { Row } from "../lib/evaluate/suite.js";
import type { RowResult } from "../lib/evaluate/scorecard.js";
import { formatInterval, formatMeasured, formatValue, percent } from "../lib/report/format.js";
import type { Limit, StressResult } from "../lib/studies/robustness.js";
import { COLOURS } from "./colours.js";
import { legend, table } from "./elements.js";

export function limitTable(limits: readonly Limit[]): HTMLElement {
  return table(
    ["Fault", "Every row is met with", "A row is first missed with", "Rows missed there"],
    limits.map(({ family, holdsTo, breaksAt, missedRows }) => [
      family,
      holdsTo ?? "–",
      breaksAt ?? "–",
      missedRows.join("; "),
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
  const points = results.map(({ family, level, table }) => {
    const { worst, status } = table.rows.find((row) => row.id === id) as RowResult;
    const name = `${family}, ${level}`;
    const measured = worst
      ? `${formatMeasured(worst, unit)} in ${worst.label}\n95% interval: ${formatInterval(worst.interval, unit)}`
      : "";
    return {
      family,
      name,
      status,
      value: worst?.value ?? null,
      ...worst?.interval,
      tip: `${name}\n${measured}`,
    };
  });
  type Point = (typeof points)[0];
  const offAxis = points.filter(({ value }) => !Number.isFinite(value));
  const chart = Plot.plot({
    width: Math.min(width, 760),
    marginLeft: 150,
    marginRight: 24,
    marginBottom: 40,
    ariaLabel: `${title}, under each fault`,
    style: { fontSize: "12px" },
    x: {
      label: unit === "share" ? "Share of runs" : `Median (${unit})`,
      labelOffset: 36,
      tickFormat: unit === "share" ? percent : undefined,
      ticks: width / 150,
      grid: true,
      inset: 8,
    },
    y: { label: null, domain: points.map(({ name }) => name), tickSize: 0 },
    color: { domain: ["met", "missed"], range: ["var(--met)", "var(--missed)"] },
    symbol: { domain: ["met", "missed"], range: ["circle", "times"] },
    marks: [
      Plot.ruleX([target.value], { strokeDasharray: "4 3" }),
      groups(points, ({ family }) => family).map(([, levels]) =>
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
      Plot.text(offAxis, {
        y: "name",
        frameAnchor: "right",
        text: ({ value }: Point) => formatValue(value, unit),
      }),
      Plot.tip(points, Plot.pointerY({ x: "value", y: "name", title: "tip" })),
    ],
  });
  const key = legend([
    ["○", "var(--met)", "met, with its 95% interval"],
    ["✕", "var(--missed)", "missed"],
    ["┆", COLOURS.ink, "target"],
  ]);
  return html`<div>${key}${chart}</div>`;
}
