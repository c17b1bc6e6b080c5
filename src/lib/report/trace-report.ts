import { FaultTally } from "../sim/faults/fault-tally.js";
import type { Frame } from "../evaluate/loop/frames.js";
import type { Run } from "../evaluate/runs/run.js";
import type { Trace } from "../evaluate/trace.js";
import type { EgoState } from "../guardian/types.js";
import { toKph, toRadians } from "../sim/units.js";
import { CAUSES } from "./causes.js";
import type { Block } from "./document.js";
import { capitalised, fixed, plural } from "./format.js";
import { caveatsIn, describeLabel, type Heading } from "./heading.js";
import { originBlock } from "./origin.js";
import { RUN_PHRASES } from "./run-phrases.js";

export interface TraceOutput extends Heading, Trace {
  scenario: string;
  title: string;
  seed: number;
}

const FINISHES = {
  stopped: "The car stopped",
  clear: "The way was clear",
  timeout: `${RUN_PHRASES.timeout}, still closing`,
};

const TOO_LATE =
  "The contact was too late to blame: the threat did not show 0.5 s before the last chance.";

export function describeEnding(run: Run): string {
  const { finish, changes = 0, impactKph, leastGapM, contactSide, contactEgoKph } = run;
  if (finish === undefined) return `${plural(changes, "change")} of decision`;
  if (finish === "contact") {
    const own =
      contactEgoKph === impactKph ? "" : `, while it was doing ${fixed(contactEgoKph, 1, "km/h")}`;
    const side = contactSide === "left" || contactSide === "right" ? " side" : "";
    return `${RUN_PHRASES.contact} ${fixed(impactKph, 1, "km/h")}, on the car's ${contactSide}${side}${own}`;
  }
  const gap =
    leastGapM === Infinity
      ? RUN_PHRASES.noGap
      : `${RUN_PHRASES.leastGap} ${fixed(leastGapM, 2, "m")}`;
  return `${FINISHES[finish]}, with ${gap}`;
}

function describeMargin(run: Run): string {
  const { finish, lastChanceS, marginS, avoidable, cause, earlyBrake } = run;
  if (finish === undefined) {
    return "This is an open loop: the car ignores Brake, so the gap closes whatever is decided.";
  }
  const chance =
    avoidable === null
      ? "A car that never brakes touches nothing."
      : lastChanceS === null
        ? "No Brake, however early, avoids contact."
        : `The last chance to Brake was at ${fixed(lastChanceS, 2, "s")}${marginS === null ? "" : `, ${RUN_PHRASES.margin} ${fixed(marginS, 2, "s")}`}.`;
  const blame =
    finish === "contact" &&
    avoidable !== null &&
    (avoidable ? "The contact was avoidable." : TOO_LATE);
  return [
    chance,
    blame,
    cause && `${capitalised(CAUSES[cause])}.`,
    earlyBrake && `${RUN_PHRASES.earlyBrake}.`,
  ]
    .filter(Boolean)
    .join(" ");
}

/** How a run went, and the rows that it counts against, in sentences. */
export function describeTrace({ run, failedRows, frames }: Trace): string[] {
  const first = (name: string, ttcS: number | null): string =>
    ttcS === null ? `no ${name}` : `first ${name} at a true TTC of ${fixed(ttcS, 2, "s")}`;
  const alerts = `${first("alert", run.firstWarnTtcS)}, ${first("Brake", run.firstBrakeTtcS)}`;
  const titles = failedRows.map(({ title }) => title);
  return [
    `${describeEnding(run)}: ${alerts}.`,
    ...describeInjected(frames),
    describeMargin(run),
    ...(run.remarks ?? []),
    ...new FaultTally().add(run.faults).remarks,
    titles.length > 0
      ? `${RUN_PHRASES.fails} ${titles.join("; ")}.`
      : `${RUN_PHRASES.failsNothing}.`,
  ];
}

export function describeDecision({ decision, decelMps2 }: Frame): string {
  return decelMps2 === null ? decision : `${decision} at ${fixed(decelMps2, 1, "m/s²")}`;
}

/** The car's speed as it is, whatever the arbiter is told. */
export const trueEgoIn = ({ ego, sound }: Frame): Frame["ego"] => sound?.ego ?? ego;

/** The reason given in a cycle, and anything amiss with a channel. */
export function reasonsIn({ reason, explanation, status }: Frame): string[] {
  const amiss = (channels: object | null | undefined, verb: string): string[] =>
    Object.entries(channels ?? {}).flatMap(([sensor, state]) =>
      state && state !== "ok" ? `the ${sensor} ${verb} ${state as string}` : [],
    );
  return [reason ?? [], amiss(explanation?.channels, "looks"), amiss(status, "says it is")].flat();
}

function describeReport({
  sensor,
  ghost,
  rangeM,
  rangeRateMps,
  confidence,
  lateralM,
  objectClass,
}: Frame["reports"][0]): string {
  const aside = lateralM === undefined ? "" : `^${lateralM.toFixed(1)}`;
  return `${sensor[0]}${ghost ? "*" : ""} ${rangeM.toFixed(1)}/${rangeRateMps.toFixed(1)}@${confidence.toFixed(2)}${aside}${objectClass ? `:${objectClass}` : ""}`;
}

const SIGNAL_WORDS: [field: keyof EgoState, words: (value: number) => string][] = [
  ["speedMps", (mps) => `speed ${fixed(toKph(mps), 1, "km/h")}`],
  ["accelMps2", (mps2) => `acceleration ${fixed(mps2, 1, "m/s²")}`],
  ["yawRateRadps", (radps) => `yaw rate ${fixed(radps / toRadians(1), 2, "°/s")}`],
];

/** What a cycle's faults took from the arbiter, and any of the car's signals that they gave it instead. */
function describeChanged({ reports, ego, sound }: Frame): string {
  if (!sound) return "";
  const given = reports.map(describeReport);
  const lost = sound.reports.map(describeReport).filter((report) => !given.includes(report));
  const signals = SIGNAL_WORDS.filter(([field]) => ego?.[field] !== sound.ego?.[field]).map(
    ([field, words]) =>
      `${words(sound.ego?.[field] ?? NaN)}, given as ${words(ego?.[field] ?? NaN).replace(/^\D+ /, "")}`,
  );
  return [...lost, ...signals].join("  ");
}

/** Each fault, from when it began. */
function describeInjected(frames: readonly Frame[]): string[] {
  const began = (fault: string): string =>
    fixed(frames.find(({ faults }) => faults?.includes(fault))?.timeS, 2, "s");
  return (frames.at(-1)?.faults ?? []).map((fault) => `From ${began(fault)}, ${fault}.`);
}

const COLUMNS: Record<string, (frame: Frame) => string> = {
  Cycle: ({ cycle }) => String(cycle),
  "Time s": ({ timeS }) => timeS.toFixed(2),
  "Gap m": ({ truth }) => (truth ? fixed(truth.rangeM, 2) : ""),
  "Closing m/s": ({ truth }) => (truth ? fixed(truth.closingMps, 2) : ""),
  "TTC s": ({ truth }) => (truth ? fixed(truth.ttcS, 2) : ""),
  "Own km/h": (frame) => (frame.ego ? toKph(trueEgoIn(frame)?.speedMps ?? NaN).toFixed(1) : ""),
  Objects: ({ objects }) =>
    objects
      .map(
        ({ name, rangeM, lateralM, hidden }) =>
          `${name} ${rangeM.toFixed(1)}^${lateralM.toFixed(1)}${hidden ? " (hidden)" : ""}`,
      )
      .join("  "),
  Reports: ({ reports }) => reports.map(describeReport).join("  "),
  "Without the fault": describeChanged,
  Decision: describeDecision,
  Reason: (frame) => reasonsIn(frame).join("; "),
};

function document(output: TraceOutput): Block[] {
  const { arbiter, scenario, title, seed, frames, evidence } = output;
  const traffic = frames.some(
    ({ objects }) => objects.length > 1 || objects.some(({ lateralM }) => lateralM !== 0),
  );
  const shown: Partial<Record<string, boolean>> = {
    Objects: traffic,
    "Without the fault": frames.some(({ sound }) => sound),
  };
  const columns = Object.entries(COLUMNS).filter(([name]) => shown[name] ?? true);
  const transitions = (evidence?.transitions ?? []).map(({ cycle, change, message }) => [
    String(cycle),
    change,
    message,
  ]);
  return [
    { title: `${arbiter}: ${scenario}, seed ${seed}, ${describeLabel(output)}` },
    originBlock(output),
    {
      lines: [
        title,
        "A report is r (radar) or c (camera), then range/rate@confidence; * marks a ghost, ^ gives metres to the left, and : the class.",
      ],
    },
    {
      table: [
        columns.map(([name]) => name),
        ...frames.map((frame) => columns.map(([, cell]) => cell(frame))),
      ],
    },
    { table: [["Cycle", "Change", "Evidence"], ...transitions] },
    { lines: evidence?.dropped ? [`${evidence.dropped} later transitions were dropped.`] : [] },
    { lines: [...describeTrace(output), ...caveatsIn(output)] },
  ];
}

export const TRACE_REPORT = { document };
