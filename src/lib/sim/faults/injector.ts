import type { EgoState, Sensor, SensorStatus, TrackReport } from "../../guardian/types.js";
import { Random } from "../random.js";
import { toCycles, toSeconds } from "../units.js";
import type { FaultEffects } from "./fault-tally.js";
import { describeFault, FAULT_KINDS, type Fault } from "./fault.js";
import { CHANNEL_KINDS, SIGNALS, type Kind, type ReportList } from "./kinds.js";

/** All that an arbiter is given in a cycle. */
export interface Inputs {
  readonly reports: readonly TrackReport[];
  readonly ego: EgoState | undefined;
  readonly status: SensorStatus | undefined;
  /** Not for the arbiter: the reports from here on have no object. */
  readonly firstGhost: number;
}

export interface FaultyInputs extends Inputs {
  /** The faults that have begun, in words. */
  readonly faults?: readonly string[];
}

/** One fault, with the size and the time that it has in this run. */
interface Injection {
  fault: Fault;
  fromCycle: number;
  description: string;
  /** Undefined if the run does not have the signal to change. */
  change(inputs: Inputs, sinceS: number, sound: Inputs): Inputs | undefined;
  effect: FaultEffects[string];
}

/** Puts one run's faults into its inputs. It draws from a stream of its own, so the noise stays the same. */
export class Injector {
  private readonly injections: Injection[];

  static of(faults: readonly Fault[], seed: number): Injector | undefined {
    return faults.length > 0 ? new Injector(faults, seed) : undefined;
  }

  private constructor(faults: readonly Fault[], seed: number) {
    const random = new Random(seed, "faults");
    this.injections = faults.map((fault) => {
      const fromCycle = Math.max(0, toCycles(random.between(...fault.fromS)));
      const size = sizeOf(fault, random);
      const change = (fault.input in SIGNALS ? signalChange : channelChange)(fault, size);
      return { fault, fromCycle, description: describeFault(fault, size), change, effect: "late" };
    });
  }

  get effects(): FaultEffects {
    return Object.fromEntries(this.injections.map(({ fault, effect }) => [fault.text, effect]));
  }

  apply(sound: Inputs, cycle: number): FaultyInputs {
    let inputs = sound;
    const faults: string[] = [];
    for (const injection of this.injections) {
      const changed = injection.change(inputs, toSeconds(cycle - injection.fromCycle), sound);
      if (cycle < injection.fromCycle) continue;
      if (injection.effect !== "acted") injection.effect = effectOf(inputs, changed);
      if (!changed) continue;
      inputs = changed;
      faults.push(injection.description);
    }
    const { reports, ego, status, firstGhost } = inputs;
    return faults.length > 0 ? { reports, ego, status, firstGhost, faults } : sound;
  }
}

function effectOf(before: Inputs, after: Inputs | undefined): FaultEffects[string] {
  const textOf = ({ reports, ego, status }: Inputs): string =>
    JSON.stringify([reports.map((report) => JSON.stringify(report)).sort(), ego, status]);
  return !after ? "absent" : textOf(after) === textOf(before) ? "unchanged" : "acted";
}

function sizeOf({ input, kind, size }: Fault, random: Random): number {
  const { usual = 0, eitherSide } = FAULT_KINDS[input][kind].size ?? {};
  if (size) return random.between(...size);
  return random.uniform() < 0.5 && eitherSide ? -usual : usual;
}

function signalChange({ input, kind }: Fault, size: number): Injection["change"] {
  const { field, kinds } = SIGNALS[input as keyof typeof SIGNALS];
  const change = kinds[kind].start(size);
  return ({ reports, ego, status, firstGhost }, sinceS) => {
    if (ego?.[field] === undefined) return undefined;
    const changed = { ...ego, [field]: change(ego[field], sinceS) };
    changed.speedMps = Math.max(0, changed.speedMps);
    return { reports, ego: changed, status, firstGhost };
  };
}

function channelChange({ input, kind }: Fault, size: number): Injection["change"] {
  const sensor = input as Sensor;
  const { needs, start } = (CHANNEL_KINDS as Record<string, Kind<ReportList>>)[kind];
  const change = start(size);
  let applies = false;
  return (inputs, sinceS, sound) => {
    const hasChannel = kind === "blind" || sound.reports.some((one) => one.sensor === sensor);
    if (!(applies ||= hasChannel && (needs?.(sound) ?? true))) return undefined;
    const lists = { radar: listOf("radar", inputs), camera: listOf("camera", inputs) };
    lists[sensor] = change(lists[sensor], sinceS, sound.ego);
    const { radar, camera } = lists;
    return {
      reports: radar.real.concat(camera.real, radar.ghosts, camera.ghosts),
      firstGhost: radar.real.length + camera.real.length,
      ego: inputs.ego,
      status: kind === "blind" ? { ...inputs.status, [sensor]: "blind" } : inputs.status,
    };
  };
}

/** Copies, since the sensors write over their reports. */
function listOf(sensor: Sensor, { reports, firstGhost }: Inputs): ReportList {
  const [real, ghosts]: TrackReport[][] = [[], []];
  reports.forEach((report, place) => {
    if (report.sensor === sensor) (place < firstGhost ? real : ghosts).push({ ...report });
  });
  return { real, ghosts };
}
