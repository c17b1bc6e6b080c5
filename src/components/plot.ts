import * as Plot from "@observablehq/plot";
import { svg } from "htl";
import { COLOURS } from "./colours.js";

/** `Plot.plot`, as one picture with one name. */
export function plot(name: string, options: Plot.PlotOptions): Plot.Plot & Element {
  const chart = Plot.plot({ style: { fontSize: "12px" }, ...options });
  // Plot labels its groups with the kinds of their marks, which a screen reader would read out.
  for (const group of chart.querySelectorAll("[aria-label]")) {
    group.setAttribute("data-mark", group.getAttribute("aria-label") ?? "");
    group.removeAttribute("aria-label");
  }
  chart.setAttribute("role", "img");
  chart.setAttribute("aria-label", name);
  return chart;
}

const CHARACTER_PX = 8.3;
const LINE_PX = 16;
const LINES_AWAY = [-0.8, 0.8, -1.8, 1.8, -2.8, 2.8, 3.8, 4.8, 5.8];

/** Names beside points. Points often crowd, so each name takes the nearest place that is free. */
export function pointNames(
  points: readonly { x: number; y: number; text: string }[],
): Plot.Markish {
  const render: Plot.RenderFunction = (
    _,
    scales,
    __,
    { width, height, marginTop, marginBottom },
  ) => {
    const taken: { left: number; right: number; middle: number }[] = [];
    const names = points.map(({ x, y, text }) => {
      const [xPx, yPx] = [scales.x?.(x) as number, scales.y?.(y) as number];
      const lengthPx = text.length * CHARACTER_PX;
      const side = xPx + 14 + lengthPx > width ? -1 : 1;
      const anchorPx = xPx + 14 * side;
      const left = side > 0 ? anchorPx : anchorPx - lengthPx;
      const right = left + lengthPx;
      const isFree = (middle: number): boolean =>
        middle > marginTop &&
        middle < height - marginBottom - LINE_PX / 3 &&
        taken.every(
          (box) =>
            box.right < left || box.left > right || Math.abs(box.middle - middle) >= LINE_PX - 1,
        );
      const middle = LINES_AWAY.map((lines) => yPx + lines * LINE_PX).find(isFree) ?? yPx;
      taken.push({ left, right, middle });
      return svg`<g>
        <line x1=${xPx} y1=${yPx} x2=${anchorPx - 2 * side} y2=${middle} stroke=${COLOURS.muted} />
        <text x=${anchorPx} y=${middle} dy="0.32em" text-anchor=${side > 0 ? "start" : "end"} stroke=${COLOURS.paper} stroke-width="3" paint-order="stroke">${text}</text>
      </g>`;
    });
    return svg`<g font-size="13" font-weight="600">${names}</g>`;
  };
  return render;
}

/** The width of each of two charts, which stand side by side where there is room. */
export const halfOf = (width: number): number =>
  width >= 720 ? Math.floor(width / 2) - 16 : width;
