import { SENSORS, type EgoState } from "../../lib/guardian/types.js";
import * as Plot from "@observablehq/plot";
import { max } from "d3";
import type { Frame } from "../../lib/evaluate/loop/frames.js";
import { REQUIRED_TTC_S } from "../../lib/evaluate/measures/alert-timing.js";
import { fixed } from "../../lib/report/format.js";
import { trueEgoIn } from "../../lib/report/trace-report.js";
import { CYCLE_S, toKph, toRadians } from "../../lib/sim/units.js";
import { COLOURS } from "../colours.js";
import { legend } from "../elements.js";
import { plot } from "../plot.js";
import type { Take } from "./take.js";

export const CHART_MARGINS = { marginLeft: 44, marginRight: 12 };
const TOP_TTC_S = 8;
/** Clutter farther aside waits at the edge. */
const SIDE_M = 30;

/** Charted only when a fault changes them. */
const WRONG_SIGNALS = [
  ["accelMps2", "Own acceleration (m/s²)", 1],
  ["yawRateRadps", "Own yaw rate (°/s)", toRadians(1)],
] as const;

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

const GIVEN = { stroke: COLOURS.Brake, strokeWidth: 1.5 };

/** The reports that a fault changed, as they would have been. */
const unfaulted = (frames: Frame[]): Report[] =>
  frames.flatMap(({ timeS, reports, sound }) => {
    const given = reports.map((report) => JSON.stringify(report));
    const lost = sound?.reports.filter((one) => !one.ghost && !given.includes(JSON.stringify(one)));
    return (lost ?? []).map((report) => ({ ...report, timeS }));
  });

/** Whether a fault changes one of the car's own signals. */
const isWrong = (frames: Frame[], field: keyof EgoState): boolean =>
  frames.some(({ ego, sound }) => sound && ego?.[field] !== sound.ego?.[field]);

function reportMarks(frames: Frame[], y: (report: Report) => number | undefined): Plot.Markish {
  const reports = frames.flatMap(({ timeS, reports }) =>
    reports.map((report) => ({ ...report, timeS })),
  );
  const title = (r: Report): string =>
    `${r.sensor}${r.ghost ? " ghost" : ""} at ${fixed(r.timeS, 2, "s")}\n${fixed(r.rangeM, 1, "m")}, rate ${fixed(r.rangeRateMps, 1, "m/s")}\nconfidence ${fixed(r.confidence, 2)}`;
  const of = (sensor: string, ghost: boolean): Report[] =>
    reports.filter((r) => r.sensor === sensor && r.ghost === ghost);
  return [
    Plot.dot(unfaulted(frames), { x: "timeS", y, r: 2.5, stroke: COLOURS.muted, strokeWidth: 0.7 }),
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
  const { frames } = takes[0];
  const ownKph: Read = (frame) => toKph(trueEgoIn(frame)?.speedMps ?? NaN);
  const leadKph: Read = (frame) => (ownKph(frame) ?? NaN) - toKph(frame.truth?.closingMps ?? NaN);
  return [
    line(frames, leadKph, { stroke: COLOURS.muted, strokeWidth: 5, strokeOpacity: 0.4 }),
    truthLines(takes, ownKph),
    isWrong(frames, "speedMps")
      ? line(frames, ({ ego }) => toKph(ego?.speedMps ?? NaN), GIVEN)
      : [],
  ];
}

/** A strip for each channel's dropouts and for each arbiter's decisions. */
function strips(takes: Take[]): Plot.PlotOptions {
  const { frames } = takes[0];
  const silent = (sensor: string): Frame[] =>
    frames.filter(
      ({ truth, reports, sound }) =>
        truth && !(sound?.reports ?? reports).some((r) => r.sensor === sensor && !r.ghost),
    );
  const dropouts = frames.some(({ truth }) => truth) ? SENSORS : [];
  const rows = [
    ...dropouts.map((sensor) => ({
      name: `${sensor} dropouts`,
      frames: silent(sensor),
      fill: COLOURS[sensor],
    })),
    ...(frames.at(-1)?.faults ?? []).map((fault) => ({
      name: `fault: ${fault}`,
      frames: frames.filter(({ faults }) => faults?.includes(fault)),
      fill: COLOURS.muted,
    })),
    ...takes.map(({ arbiter, frames, run }) => ({
      name: `${arbiter} decides${typeof run?.marginS === "number" ? `, with a margin of ${fixed(run.marginS, 2, "s")}` : ""}`,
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
export function charts(takes: Take[], domain: [number, number], width: number): Element[] {
  const { frames } = takes[0];
  const chart = (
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
  const objects = frames.flatMap(({ timeS, objects }) =>
    objects.flatMap((object) => (object.rangeM >= 0 ? { ...object, timeS } : [])),
  );
  const objectLines = (y: "rangeM" | "closingMps" | "lateralM"): Plot.Markish =>
    Plot.line(objects, { x: "timeS", y, z: "name", stroke: COLOURS.muted, strokeWidth: 1 });
  const hasLateral = frames.some(({ reports }) => reports.some((r) => r.lateralM !== undefined));
  const onRoad = (lateralM: number | null | undefined): number | undefined =>
    typeof lateralM === "number" ? Math.max(-SIDE_M, Math.min(SIDE_M, lateralM)) : undefined;
  // Far ghosts would flatten the lead's own line, so they wait at the top edge.
  const topRangeM = 1.5 * (max(objects, ({ rangeM }) => rangeM) ?? Infinity);
  const options = [
    chart("Range (m)", 190, [
      reportMarks(frames, ({ rangeM }) => Math.min(rangeM, topRangeM)),
      objectLines("rangeM"),
      truthLines(takes, ({ truth }) => truth?.rangeM),
      line(frames, ({ explanation }) => explanation?.track?.rangeM, ESTIMATE),
    ]),
    chart("Closing speed (m/s)", 140, [
      reportMarks(frames, ({ rangeRateMps }) => -rangeRateMps),
      objectLines("closingMps"),
      truthLines(takes, ({ truth }) => truth?.closingMps),
      line(frames, closing, ESTIMATE),
    ]),
    ...(hasLateral
      ? [
          chart("To the left of the car (m)", 130, [
            reportMarks(frames, ({ lateralM }) => onRoad(lateralM)),
            objectLines("lateralM"),
            line(frames, ({ explanation }) => onRoad(explanation?.track?.lateralM), ESTIMATE),
          ]),
        ]
      : []),
    ...(frames.some(({ ego }) => ego)
      ? [
          chart(
            `Own speed (km/h)${frames.some(({ truth }) => truth) ? ", with the lead's in grey" : ""}`,
            110,
            speedMarks(takes),
          ),
        ]
      : []),
    ...WRONG_SIGNALS.filter(([field]) => isWrong(frames, field)).map(([field, label, unit]) =>
      chart(label, 110, [
        line(frames, (frame) => (trueEgoIn(frame)?.[field] ?? NaN) / unit),
        line(frames, ({ ego }) => (ego?.[field] ?? NaN) / unit, GIVEN),
      ]),
    ),
    chart("TTC and the thresholds in force (s)", 140, ttcMarks(takes), {
      domain: [0, TOP_TTC_S + 0.1],
      tickFormat: (s: number) => (s === TOP_TTC_S ? `${s}+` : String(s)),
    }),
    { ariaLabel: "Decisions", ...strips(takes) },
  ];
  const lastChance = [takes[0].run?.lastChanceS ?? []].flat();
  return options.map(({ ariaLabel, ...each }, index) => {
    const axis = index === options.length - 1 ? "bottom" : null;
    return plot(ariaLabel ?? "", {
      ...each,
      style: { fontSize: "11px" },
      ...CHART_MARGINS,
      width,
      marks: [
        each.marks,
        Plot.ruleX(lastChance, { stroke: COLOURS.Brake, strokeDasharray: "2 3" }),
        Plot.textX(index === 0 ? lastChance : [], {
          text: () => "last chance",
          frameAnchor: "top",
          dy: -10,
        }),
      ],
      x: { domain, axis, grid: true, ticks: width / 110, tickFormat: String, label: "Time (s)" },
    });
  });
}

export function chartLegend(takes: Take[]): HTMLElement {
  const [{ frames }, other] = takes;
  const when = (shown: unknown, ...entry: [string, string, string]): [string, string, string][] =>
    shown ? [entry] : [];
  const hasTruth = frames.some(({ truth }) => truth);
  return legend([
    ...when(hasTruth, "━", COLOURS.ink, "truth"),
    ...when(
      frames.some(({ objects, truth }) => objects.length > (truth ? 1 : 0)),
      "─",
      COLOURS.muted,
      "other objects",
    ),
    ...when(
      frames.some(({ objects }) => objects.length > 1),
      "◀",
      COLOURS.shadow,
      "hidden from the sensors",
    ),
    ...when(other && frames[0].ego, "┈", COLOURS.ink, `truth under ${other?.arbiter}`),
    ["●", COLOURS.radar, "radar"],
    ["▲", COLOURS.camera, "camera"],
    ...when(
      frames.some(({ reports }) => reports.some(({ ghost }) => ghost)),
      "✕",
      COLOURS.ink,
      "ghost",
    ),
    ...when(unfaulted(frames).length > 0, "○", COLOURS.muted, "a report without the fault"),
    ...when(
      (["speedMps", "accelMps2", "yawRateRadps"] as const).some((field) => isWrong(frames, field)),
      "─",
      COLOURS.Brake,
      "a wrong signal, as given",
    ),
    ...when(frames[0].explanation, "╍", COLOURS.featured, "estimate"),
    ...when(frames[0].explanation, "◯", COLOURS.featured, "the track that decided"),
    ...when(frames[0].explanation, "▬", COLOURS.path, "predicted path"),
    ["■", COLOURS.NoAction, "NoAction"],
    ["■", COLOURS.Warn, "Warn"],
    ["■", COLOURS.Brake, "Brake"],
  ]);
}
