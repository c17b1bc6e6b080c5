import type { Run } from "../evaluate/runs/run.js";
import { scenarioFileOf } from "../files/write-scenario.js";
import type { ScenarioFile } from "../files/scenario-file.js";
import { DEFAULT_CONFIDENCE, wilsonInterval, type Interval } from "../statistics/wilson.js";
import type { BenchSpec } from "../evaluate/bench.js";
import type { ScriptedEncounter } from "../sim/motion/script.js";
import { merged } from "../tuning/assignments.js";
import type { AxisName } from "./axes.js";
import {
  axesOf,
  describePoint,
  encounterAt,
  hasPeople,
  isQuiet,
  type KindName,
  type Point,
} from "./kinds.js";
import type { Region } from "./regions.js";
import { HAZARDS, type Hazard } from "./candidate-runner.js";

export type Frequency = "nearly always" | "often" | "on rare seeds";

export interface Finding {
  name: string;
  hazard: Hazard;
  kind: KindName;
  values: Partial<Record<AxisName, number>>;
  /** From the domain, if it does not fail as clearly without. */
  fault?: string;
  /** The encounter, in words. */
  title: string;
  /** Where failures like it were seen. */
  region: Pick<Region, "kinds" | "speedsKph">;
  /** On fresh seeds. */
  frequency: Frequency;
  runs: number;
  failures: number;
  /** The failures that end in contact. A needless Brake can cause one, by letting a car in ahead. */
  contacts: number;
  failureRate: number;
  interval: Interval;
  /** One that fails, and how it went. */
  seed: number;
  finish: Run["finish"];
  impactKph: number;
  marginS: number | null;
  brakeOnsets: number;
  /** The content of its scenario file. */
  scenario: ScenarioFile;
}

const frequencyOf = (rate: number): Frequency =>
  rate >= 0.8 ? "nearly always" : rate >= 0.1 ? "often" : "on rare seeds";

/** A point as a scenario file, with the sensors, car and faults that it was tried on. */
export function scenarioFileAt(point: Point, { preset, settings }: BenchSpec): ScenarioFile {
  const { sensors, car, faults } = merged([settings, { faults: [point.fault ?? []].flat() }]);
  const encounter = scenarioFileOf(encounterAt(point) as ScriptedEncounter);
  // A file with people has road sensors unless it says otherwise, and a search has basic ones.
  if (hasPeople(point.kind)) preset ??= "basic";
  return { version: 1, title: describePoint(point), ...encounter, preset, sensors, car, faults };
}

/** Four letters that depend on the whole encounter, so that two findings never share a file. */
function markOf(text: string): string {
  const hash = [...text].reduce(
    (sum, letter) => (Math.imul(sum, 31) + letter.charCodeAt(0)) >>> 0,
    0,
  );
  return (hash % 36 ** 4).toString(36).padStart(4, "0");
}

/** @param known A failing run of the point, for when none of the fresh ones is. */
export function findingOf(
  region: Region,
  point: Point,
  spec: BenchSpec,
  fresh: readonly Run[],
  known: Run,
): Finding {
  const { hazard, kinds, speedsKph } = region;
  const { kind, values } = point;
  const failing = fresh.filter(HAZARDS[hazard].fails);
  const { seed, finish, impactKph = 0, marginS = null, brakeOnsets = 0 } = failing.at(0) ?? known;
  const failureRate = failing.length / fresh.length;
  const frequency = frequencyOf(failureRate);
  const rare = frequency === "on rare seeds";
  const file = scenarioFileAt(point, spec);
  const name = `${rare ? "rare-" : ""}${hazard}-${kind}-${Math.round(values.speedKph)}kph-${markOf(JSON.stringify(file))}`;
  return {
    name,
    hazard,
    kind,
    values: Object.fromEntries(axesOf(kind).map((axis) => [axis, values[axis]])),
    fault: point.fault,
    title: describePoint(point),
    region: { kinds, speedsKph },
    frequency,
    runs: fresh.length,
    failures: failing.length,
    contacts: failing.filter((run) => run.finish === "contact").length,
    failureRate,
    interval: wilsonInterval(failureRate, fresh.length, DEFAULT_CONFIDENCE),
    seed,
    finish,
    impactKph,
    marginS,
    brakeOnsets,
    scenario: {
      ...{ version: 1, name },
      ...file,
      expect: hazard === "contact" ? "no-contact" : isQuiet(kind) ? "no-brake" : "timely-brake",
      // So that `metrics` fails on it, however few of its own seeds would.
      ...(rare ? { allowedShare: 0, alsoSeeds: [seed] } : {}),
    },
  };
}
