import * as Plot from "@observablehq/plot";
import { html } from "htl";
import { isMissed } from "../../lib/gate/gate-words.js";
import type { GateRow } from "../../lib/gate/verdict.js";
import { percent } from "../../lib/report/format.js";
import { COLOURS } from "../colours.js";
import { legend } from "../elements.js";
import { plot } from "../plot.js";

const MAX_ROWS = 12;
const TICKS = [0, 0.005, 0.02, 0.05, 0.1, 0.25, 0.5, 1];
const ROW_PX = 38;
const CHARACTER_PX = 6.6;

interface Point {
  name: string;
  colour: string;
  wrong: number;
  allowed: number;
  lower: number;
  upper: number;
}

/** Every share as that of the runs that go wrong, so that all rows fit one axis. */
function pointOf(row: GateRow): Point[] {
  const { name, worst, target } = row;
  if (!worst?.interval || !worst.failures || target.unit !== "share") return [];
  const wrong = (share: number): number => (target.bound === "at least" ? 1 - share : share);
  const ends = [worst.interval.lower, worst.interval.upper].map(wrong);
  return [
    {
      name,
      colour: isMissed(row) ? "var(--missed)" : COLOURS.acceptable,
      wrong: worst.failures / worst.runs,
      allowed: wrong(target.value),
      lower: Math.min(...ends),
      upper: Math.max(...ends),
    },
  ];
}

/** How far each row is from its target. Null when no run failed. */
export function failureChart(rows: readonly GateRow[], width: number): HTMLElement | null {
  const all = rows
    .flatMap(pointOf)
    .sort((a, b) => b.wrong / b.allowed - a.wrong / a.allowed || b.wrong - a.wrong);
  const points = all.slice(0, MAX_ROWS);
  if (points.length === 0) return null;
  const top =
    TICKS.find((share) =>
      points.every(({ upper, allowed }) => Math.max(upper, allowed) <= share),
    ) ?? 1;
  const y = (_: Point, index: number): number => index;
  const room = Math.floor(width / CHARACTER_PX);
  const label = ({ name, wrong, allowed }: Point): string => {
    const figures = `: ${percent(wrong)}, allowed ${percent(allowed)}`;
    const over = name.length + figures.length - room;
    return (over > 0 ? `…${name.slice(over + 1)}` : name) + figures;
  };
  const chart = plot(
    "The share of runs that go wrong in each row, against what its target allows",
    {
      width,
      height: ROW_PX * points.length + 50,
      marginLeft: 10,
      marginRight: 20,
      marginTop: 4,
      marginBottom: 40,
      x: {
        type: "sqrt",
        domain: [0, top],
        ticks: TICKS.filter((share) => share <= top && (share === 0 || share >= top / 50)),
        tickFormat: (share: number) => percent(share),
        label: "Runs that go wrong (square-root scale)",
        grid: true,
      },
      y: { axis: null, domain: [points.length - 0.6, -0.75] },
      color: { type: "identity" },
      marks: [
        Plot.ruleY(points, { y, x1: 0, x2: "allowed", stroke: COLOURS.NoAction, strokeWidth: 12 }),
        Plot.ruleY(points, { y, x1: "lower", x2: "upper", stroke: "colour", strokeWidth: 2 }),
        Plot.dot(points, { y, x: "wrong", r: 4.5, fill: "colour" }),
        Plot.text(points, {
          y,
          text: label,
          frameAnchor: "left",
          dy: -15,
          fill: COLOURS.ink,
          stroke: COLOURS.paper,
        }),
      ],
    },
  );
  return html`<figure>
    ${legend([
      ["▬", COLOURS.NoAction, "what the target allows"],
      ["●", "var(--missed)", "missed"],
      ["●", COLOURS.acceptable, "met"],
      ["━", COLOURS.muted, "95% interval"],
    ])}${chart}
    <figcaption class="small">Each row's worst scenario.${all.length > points.length ? ` These are the ${points.length} that use most of what their targets allow, of ${all.length} rows with failing runs.` : ""}</figcaption>
  </figure>`;
}
