import type { SensorStatus, TrackReport } from "../../guardian/types.js";
import { TARGET_BOX } from "../motion/script.js";
import { Random } from "../random.js";
import { Drifts, Dropouts, totalSdAt } from "./errors.js";
import type { ChannelModel, SensorModel } from "./model.js";
import type { Target } from "../road/view.js";
import { toSeconds } from "../units.js";

const GHOST = {
  maxId: 8,
  minRangeM: 5,
  maxRangeM: 120,
  maxRateMps: 10,
  maxLateralM: 5,
  inPathM: 0.5,
  minConfidence: 0.05,
  maxConfidence: 0.45,
};

interface Ghost extends Omit<TrackReport, "sensor"> {
  cyclesLeft: number;
}

/** What goes wrong between one channel and one object. */
interface Faults {
  dropouts: Dropouts;
  drift: Drifts | undefined;
}

interface Channel {
  model: ChannelModel;
  /** By the object's place in the list. */
  faults: Faults[];
  cyclesToGhost: number;
  ghosts: Ghost[];
}

const NO_TARGETS: readonly Target[] = [];

/** A seeded radar and camera: latency, noise, drift, dropouts and ghosts. */
export class Sensors {
  /** How many of the latest reports, from the first, show a real object. The rest are ghosts. */
  realReports = 0;
  /** The `road` preset alone gives one. */
  status: SensorStatus | undefined = undefined;

  /** White noise, dropouts and ghosts. The order of its draws is stored data: a seed replays it. */
  private readonly random: Random;
  private readonly lateralRandom: Random | undefined;
  private driftRandom: Random | undefined = undefined;
  private readonly onRoad: boolean;
  private readonly radar: Channel;
  private readonly camera: Channel;
  private readonly sharedDropouts: Dropouts;
  private readonly keptCycles: number;
  /** The truth of the last few cycles, by cycle number modulo `keptCycles`. */
  private readonly past: Target[][] = [];
  private cycle = 0;

  /** `batches[n]` holds the first n of one set of report objects, so a cycle allocates nothing. */
  private readonly batches: TrackReport[][] = [[]];
  private count = 0;

  /** @param lateral Whether `basic` sensors give lateral positions. `road` ones always do. */
  constructor(
    private readonly model: SensorModel,
    private readonly seed: number,
    lateral = false,
  ) {
    const { radar, camera, settings } = model;
    this.onRoad = model.preset === "road";
    this.random = new Random(seed, "sensors");
    this.lateralRandom = lateral || this.onRoad ? new Random(seed, "lateral") : undefined;
    this.radar = this.newChannel(radar);
    this.camera = this.newChannel(camera);
    this.sharedDropouts = this.newDropouts(settings.sharedDropoutChance);
    this.keptCycles = Math.max(radar.latencyCycles, camera.latencyCycles) + 1;
  }

  get givesLateral(): boolean {
    return this.lateralRandom !== undefined;
  }

  /**
   * One cycle's reports. They are overwritten by the next call: copy them to keep them.
   * @param targets The same objects in the same order, in every cycle.
   */
  observe(targets: readonly Target[]): readonly TrackReport[] {
    const { radar, camera } = this;
    this.count = 0;
    if (this.keptCycles > 1) this.remember(targets);
    const allHidden = anyExposed(targets) && this.sharedDropouts.hidesThisCycle();
    if (!allHidden) {
      this.reportTargets(radar, targets);
      this.reportTargets(camera, targets);
    }
    this.realReports = this.count;
    if (hasGhosts(radar)) this.reportGhosts(radar);
    if (hasGhosts(camera)) this.reportGhosts(camera);
    if (this.onRoad) this.status = { radar: this.statusOf(radar), camera: this.statusOf(camera) };
    this.cycle++;
    return this.batches[this.count];
  }

  private remember(targets: readonly Target[]): void {
    this.past[this.cycle % this.keptCycles] = targets.map((target) => ({ ...target }));
  }

  private statusOf({ model }: Channel): "ok" | "blind" {
    return model.announcesBlindness && this.cycle >= model.blindCycle ? "blind" : "ok";
  }

  private reportTargets(channel: Channel, present: readonly Target[]): void {
    const { model, faults } = channel;
    if (this.cycle >= model.blindCycle) return;
    const seenCycle = this.cycle - model.latencyCycles;
    const targets =
      this.keptCycles === 1
        ? present
        : seenCycle < 0
          ? NO_TARGETS
          : this.past[seenCycle % this.keptCycles];
    for (let i = 0; i < targets.length; i++) {
      if (i === faults.length) faults.push(this.newFaults(model));
      if (model.sees(targets[i])) this.reportTarget(model, faults[i], targets[i], i + 1);
    }
  }

  private reportTarget(model: ChannelModel, faults: Faults, target: Target, id: number): void {
    const { random, lateralRandom } = this;
    const { dropouts, drift } = faults;
    drift?.step();
    if (dropouts.hidesThisCycle()) return;

    let rangeM = target.rangeM + model.range.whiteSd * random.normal();
    let rateMps = model.rate.whiteSd * random.normal() - target.closingMps;
    if (drift) {
      rangeM += drift.range.errorAt(target.rangeM);
      rateMps += drift.rate.errorAt(target.rangeM);
    }
    const report = this.nextReport(model, id, rangeM, rateMps, target.confidence);
    if (!lateralRandom) return;
    const driftM = drift?.lateral.errorAt(target.rangeM) ?? 0;
    report.lateralM = target.lateralM + model.lateral.whiteSd * lateralRandom.normal() + driftM;
    if (this.onRoad) describe(report, model, target.widthM);
  }

  private reportGhosts(channel: Channel): void {
    const { random } = this;
    const { model } = channel;
    if (channel.cyclesToGhost < 0) {
      channel.ghosts.push(this.newGhost());
      channel.cyclesToGhost = random.cyclesBefore(model.ghostChance);
    }
    for (const ghost of channel.ghosts) {
      ghost.cyclesLeft--;
      if (this.cycle >= model.blindCycle) continue;
      const rangeM = ghost.rangeM + model.range.whiteSd * random.normal();
      const { objectId, rangeRateMps, confidence } = ghost;
      const report = this.nextReport(model, objectId, rangeM, rangeRateMps, confidence);
      // A ghost has every field that a real report has, and none so clean as to give it away.
      if (this.lateralRandom) report.lateralM = ghost.lateralM;
      if (this.onRoad) describe(report, model, TARGET_BOX.widthM);
    }
    channel.ghosts = channel.ghosts.filter((ghost) => ghost.cyclesLeft > 0);
  }

  private newChannel(model: ChannelModel): Channel {
    const faults = [this.newFaults(model)];
    return {
      model,
      faults,
      cyclesToGhost: this.random.cyclesBefore(model.ghostChance),
      ghosts: [],
    };
  }

  private newFaults(model: ChannelModel): Faults {
    const dropouts = this.newDropouts(model.dropoutChance);
    if (!model.drifts) return { dropouts, drift: undefined };
    this.driftRandom ??= new Random(this.seed, "drift");
    return { dropouts, drift: new Drifts(model, this.driftRandom) };
  }

  private newDropouts(chance: number): Dropouts {
    return new Dropouts(chance, this.model.settings.dropoutMaxCycles, this.random);
  }

  private newGhost(): Ghost {
    const { random, lateralRandom } = this;
    // `basic` ghosts are all in the car's path.
    const asideM = this.onRoad ? GHOST.maxLateralM : GHOST.inPathM;
    return {
      objectId: random.integer(1, GHOST.maxId),
      rangeM: random.between(GHOST.minRangeM, GHOST.maxRangeM),
      rangeRateMps: random.between(-GHOST.maxRateMps, GHOST.maxRateMps),
      confidence: random.between(GHOST.minConfidence, GHOST.maxConfidence),
      cyclesLeft: random.integer(1, this.model.settings.ghostMaxCycles),
      lateralM: lateralRandom?.between(-asideM, asideM),
    };
  }

  private nextReport(
    { sensor }: ChannelModel,
    objectId: number,
    rangeM: number,
    rangeRateMps: number,
    confidence: number,
  ): TrackReport {
    const { batches } = this;
    const index = this.count++;
    if (this.count === batches.length) batches.push([...batches[index], blankReport()]);
    const report = batches[this.count][index];
    report.sensor = sensor;
    report.objectId = objectId;
    report.rangeM = Math.max(0, rangeM);
    report.rangeRateMps = rangeRateMps;
    report.confidence = confidence;
    return report;
  }
}

/** The claimed errors go by the measured range, since the true one could be worked back from them. */
function describe(report: TrackReport, model: ChannelModel, widthM: number): void {
  report.widthM = model.sensor === "camera" ? widthM : undefined;
  report.ageS = toSeconds(model.latencyCycles);
  report.rangeSdM = totalSdAt(model.range, report.rangeM);
  report.rateSdMps = totalSdAt(model.rate, report.rangeM);
}

function anyExposed(targets: readonly Target[]): boolean {
  for (const target of targets) if (target.exposed) return true;
  return false;
}

/** Counts one cycle off the wait for the channel's next ghost. */
function hasGhosts(channel: Channel): boolean {
  return --channel.cyclesToGhost < 0 || channel.ghosts.length > 0;
}

function blankReport(): TrackReport {
  return { sensor: "radar", objectId: 0, rangeM: NaN, rangeRateMps: NaN, confidence: NaN };
}
