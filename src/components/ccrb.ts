import * as Plot from "@observablehq/plot";
import { least } from "d3";
import { html } from "htl";
import type { RunRecord } from "../lib/files/run-columns.js";
import { fixed, formatInterval } from "../lib/report/format.js";
import type { RowResult } from "../lib/evaluate/verdicts/suite-tally.js";
import { brakingLeadScript } from "../lib/sim/scenarios/rear-end.js";
import { CCRB_CELLS, ccrbName } from "../lib/sim/scenarios/acceptance.js";
import { countdownOf, timeLeftAtS, type Countdown } from "../lib/studies/ccrb.js";
import { describeMeasured, MEASURES } from "../lib/studies/distribution.js";
import { COLOURS } from "./colours.js";
import { figures, legend, table, withNote } from "./elements.js";
import { replayLink } from "./links.js";
import { halfOf, plot } from "./plot.js";

const TOP_S = 6;

/** Each cell from protocol units to a scripted lead, and the warning that it got. It opens a median run. */
export function cellTable({ checks, target }: RowResult, runs: readonly RunRecord[]): HTMLElement {
  return table(
    [
      "Cell",
      "Protocol units",
      "Scripted lead",
      withNote("Median TTC at the warning", "95% interval"),
      "Time really left then",
      "Time left at the target TTC",
    ],
    CCRB_CELLS.map((cell) => {
      const scenario = ccrbName(cell);
      const { rangeM, braking } = brakingLeadScript(cell);
      const { value = null, interval } = checks.find((check) => check.scenario === scenario) ?? {};
      const median = least(
        runs.filter((run) => run.scenario === scenario),
        ({ firstWarnTtcS }) =>
          firstWarnTtcS === value ? 0 : Math.abs((firstWarnTtcS ?? Infinity) - (value ?? 0)),
      );
      return [
        median
          ? replayLink(median, scenario, [describeMeasured(MEASURES.warnTtc, median.firstWarnTtcS)])
          : scenario,
        `both at ${cell.speedKph} km/h, ${cell.gapM} m, ${cell.decelMps2} m/s²`,
        `${rangeM} m; from ${braking?.startS} s closing grows by ${braking?.accelMps2} m/s² to ${fixed(braking?.capMps, 3, "m/s")}`,
        withNote(fixed(value, 2, "s"), formatInterval(interval, "s")),
        fixed(timeLeftAtS(cell, value), 2, "s"),
        fixed(timeLeftAtS(cell, target.value), 2, "s"),
      ];
    }),
  );
}

export function countdownCharts(width: number, targetS: number): HTMLElement {
  const tip = ({ timeS, ttcS, timeToContactS }: Countdown): string =>
    `At ${fixed(timeS, 2, "s")}\nTTC ${fixed(ttcS, 2, "s")}\nTime to contact ${fixed(timeToContactS, 2, "s")}`;
  const charts = CCRB_CELLS.map((cell) => {
    const countdown = countdownOf(cell);
    const title = `${cell.gapM} m apart, braking at ${cell.decelMps2} m/s²`;
    const chart = plot(`TTC and the time really left, ${title}`, {
      width: halfOf(width),
      marginBottom: 36,
      height: 210,
      x: { label: "Time (s)", domain: [2, 8.5] },
      y: { label: "Time left (s)", domain: [0, TOP_S], grid: true, ticks: 4 },
      marks: [
        Plot.ruleY([targetS], { strokeDasharray: "2 3" }),
        Plot.line(countdown, {
          x: "timeS",
          y: "ttcS",
          stroke: COLOURS.featured,
          strokeDasharray: "6 3",
          strokeWidth: 2,
          clip: true,
        }),
        Plot.line(countdown, { x: "timeS", y: "timeToContactS", strokeWidth: 2, clip: true }),
        Plot.tip(countdown, Plot.pointerX({ x: "timeS", y: "timeToContactS", title: tip })),
      ],
    });
    return html`<div><p class="chart-title">${title}</p>${chart}</div>`;
  });
  const values = figures(["Cell", "Time", "TTC", "Time to contact"], () =>
    CCRB_CELLS.flatMap((cell) =>
      countdownOf(cell).map(({ timeS, ttcS, timeToContactS }) => [
        ccrbName(cell),
        ...[timeS, ttcS, timeToContactS].map((seconds) => fixed(seconds, 2, "s")),
      ]),
    ),
  );
  const key = legend([
    ["╍╍", COLOURS.featured, "TTC: range / closing speed"],
    ["━━", COLOURS.ink, "true time to contact"],
    ["┈┈", COLOURS.ink, fixed(targetS, 2, "s")],
  ]);
  return html`<div>${key}<div class="pair">${charts}</div>${values}</div>`;
}
