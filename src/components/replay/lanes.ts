import * as Plot from "@observablehq/plot";
import { max } from "d3";
import { html } from "htl";
import type { Frame } from "../../lib/evaluate/frame.js";
import { REQUIRED_TTC_S } from "../../lib/evaluate/timing.js";
import { fixed } from "../../lib/report/format.js";
import { CYCLE_S, toKph } from "../../lib/sim/units.js";
import { COLOURS } from "../colours.js";
import { legend } from "../elements.js";

/** One arbiter's way through a run or a log. */
export interface Take {
  arbiter: string;
  frames: Frame[];
}

export const LANE_MARGINS = { marginLeft: 44, marginRight: 12 };
const TOP_TTC_S = 8;
const SENSORS = ["radar", "camera"] as const;

type Read = (frame: Frame) => number | undefined;
type Report = Frame["reports"][0] & { timeS: number };

const line = (frames: Frame[], y: Read, style: Plot.LineOptions = {}): Plot.Markish =>
  Plot.line(frames, { x: "timeS", y, clip: true, ...style });

/** The first take's truth is solid, and the other's dotted. They part only in a closed loop. */
const truthLines = (takes: Take[], y: Read): Plot.Markish =>
  takes.map(({ frames }, index) =>
    line(frames, y, index === 0 ? {} : { strokeDasharray: "1 4", strokeWidth: 2 }),
  );

const ESTIMATE = { stroke: COLOURS.featured, strokeWidth: 2, strokeDasharray: "5 3" };

function reportMarks(frames: Frame[], y: (report: Report) => number): Plot.Markish {
  const reports = frames.flatMap(({ timeS, reports }) =>
    reports.map((report) => ({ ...report, timeS })),
  );
  const title = (r: Report): string =>
    `${r.sensor}${r.ghost ? " ghost" : ""} at ${fixed(r.timeS, 2, "s")}\n${fixed(r.rangeM, 1, "m")}, rate ${fixed(r.rangeRateMps, 1, "m/s")}\nconfidence ${fixed(r.confidence, 2)}`;
  const of = (sensor: string, ghost: boolean): Report[] =>
    reports.filter((r) => r.sensor === sensor && r.ghost === ghost);
  return [
    SENSORS.map((sensor) => [
      Plot.dot(of(sensor, false), {
        x: "timeS",
        y,
        r: 2,
        fill: COLOURS[sensor],
        fillOpacity: 0.7,
        symbol: sensor === "radar" ? "circle" : "triangle",
      }),
      Plot.dot(of(sensor, true), { x: "timeS", y, r: 3, stroke: COLOURS[sensor], symbol: "times" }),
    ]),
    Plot.tip(reports, Plot.pointer({ x: "timeS", y, title, maxRadius: 12 })),
  ];
}

function ttcMarks(takes: Take[]): Plot.Markish {
  const { frames } = takes[0];
  const capped = (ttcS: number | undefined): number | undefined =>
    ttcS && Math.min(TOP_TTC_S, ttcS);
  const threshold = (decision: "Warn" | "Brake", name: "warnTtcS" | "brakeTtcS"): Plot.Markish =>
    line(frames, ({ explanation }) => capped(explanation?.[name] ?? REQUIRED_TTC_S[decision]), {
      stroke: COLOURS[decision],
    });
  return [
    threshold("Warn", "warnTtcS"),
    threshold("Brake", "brakeTtcS"),
    truthLines(takes, ({ truth }) => capped(truth?.ttcS)),
    line(frames, ({ explanation }) => capped(explanation?.track?.ttcS), ESTIMATE),
  ];
}

function speedMarks(takes: Take[]): Plot.Markish {
  const leadKph: Read = ({ ego, truth }) =>
    ego && truth ? toKph(ego.speedMps - truth.closingMps) : undefined;
  return [
    line(takes[0].frames, leadKph, { stroke: COLOURS.muted, strokeWidth: 5, strokeOpacity: 0.4 }),
    truthLines(takes, ({ ego }) => (ego ? toKph(ego.speedMps) : undefined)),
  ];
}

/** A strip for each channel's dropouts and for each arbiter's decisions. */
function strips(takes: Take[]): Plot.PlotOptions {
  const { frames } = takes[0];
  const silent = (sensor: string): Frame[] =>
    frames.filter(
      ({ truth, reports }) => truth && !reports.some((r) => r.sensor === sensor && !r.ghost),
    );
  const dropouts = frames.some(({ truth }) => truth) ? SENSORS : [];
  const rows = [
    ...dropouts.map((sensor) => ({
      name: `${sensor} dropouts`,
      frames: silent(sensor),
      fill: COLOURS[sensor],
    })),
    ...takes.map(({ arbiter, frames }) => ({
      name: `${arbiter} decides`,
      frames,
      fill: ({ decision }: Frame) => COLOURS[decision],
    })),
  ];
  return {
    height: 36 * rows.length + 44,
    marginTop: 4,
    marginBottom: 36,
    y: { axis: null, domain: [rows.length, 0] },
    color: { type: "identity" },
    marks: rows.map(({ name, frames, fill }, row) => [
      Plot.text([name], { y: () => row + 0.25, frameAnchor: "left" }),
      Plot.rect(frames, {
        x1: "timeS",
        x2: ({ timeS }: Frame) => timeS + CYCLE_S,
        y1: row + 0.5,
        y2: row + 0.95,
        fill,
        shapeRendering: "crispEdges",
      }),
    ]),
  };
}

/** Charts that share one time axis. */
export function lanes(takes: Take[], domain: [number, number], width: number): Element[] {
  const { frames } = takes[0];
  const lane = (
    label: string,
    height: number,
    marks: Plot.Markish,
    y: Plot.ScaleOptions = {},
  ): Plot.PlotOptions => ({
    height,
    marginTop: 24,
    marginBottom: 6,
    ariaLabel: label,
    y: { label, grid: true, zero: true, ticks: 4, ...y },
    marks: [Plot.ruleY([0], { strokeOpacity: 0.3 }), marks],
  });
  const closing: Read = ({ explanation }) =>
    explanation?.track ? -explanation.track.rangeRateMps : undefined;
  // Far ghosts would flatten the lead's own line, so they wait at the top edge.
  const topRangeM = 1.5 * (max(frames, ({ truth }) => truth?.rangeM) ?? Infinity);
  const options = [
    lane("Range (m)", 190, [
      reportMarks(frames, ({ rangeM }) => Math.min(rangeM, topRangeM)),
      truthLines(takes, ({ truth }) => truth?.rangeM),
      line(frames, ({ explanation }) => explanation?.track?.rangeM, ESTIMATE),
    ]),
    lane("Closing speed (m/s)", 140, [
      reportMarks(frames, ({ rangeRateMps }) => -rangeRateMps),
      truthLines(takes, ({ truth }) => truth?.closingMps),
      line(frames, closing, ESTIMATE),
    ]),
    ...(frames.some(({ ego }) => ego)
      ? [
          lane(
            `Own speed (km/h)${frames.some(({ truth }) => truth) ? ", with the lead's in grey" : ""}`,
            110,
            speedMarks(takes),
          ),
        ]
      : []),
    lane("TTC and the thresholds in force (s)", 140, ttcMarks(takes), {
      domain: [0, TOP_TTC_S + 0.1],
      tickFormat: (s: number) => (s === TOP_TTC_S ? `${s}+` : String(s)),
    }),
    { ariaLabel: "Decisions", ...strips(takes) },
  ];
  return options.map((lane, index) => {
    const axis = index === options.length - 1 ? "bottom" : null;
    return Plot.plot({
      ...lane,
      ...LANE_MARGINS,
      width,
      x: { domain, axis, grid: true, ticks: width / 110, tickFormat: String, label: "Time (s)" },
    });
  });
}

export function laneLegend(takes: Take[]): HTMLElement {
  const [{ frames }, other] = takes;
  const when = (shown: unknown, ...entry: [string, string, string]): [string, string, string][] =>
    shown ? [entry] : [];
  const hasTruth = frames.some(({ truth }) => truth);
  return html`${legend([
    ...when(hasTruth, "━", COLOURS.ink, "truth"),
    ...when(other && frames[0].ego, "┈", COLOURS.ink, `truth under ${other?.arbiter}`),
    ["●", COLOURS.radar, "radar"],
    ["▲", COLOURS.camera, "camera"],
    ...when(
      frames.some(({ reports }) => reports.some(({ ghost }) => ghost)),
      "✕",
      COLOURS.ink,
      "ghost",
    ),
    ...when(frames[0].explanation, "╍", COLOURS.featured, "estimate"),
    ["■", COLOURS.NoAction, "NoAction"],
    ["■", COLOURS.Warn, "Warn"],
    ["■", COLOURS.Brake, "Brake"],
  ])}`;
}
