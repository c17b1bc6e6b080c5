import { OBJECT_CLASSES, type ObjectClass, type TrackReport } from "../../guardian/types.js";
import { Random } from "../random.js";
import type { TrueClass } from "../road/road-object.js";
import type { SensorSettings } from "./settings.js";

/** The camera's word on what an object is. It has a stream of its own, so that no other draw moves. */
export class Classifier {
  private readonly random: Random;

  constructor(
    private readonly settings: SensorSettings,
    seed: number,
  ) {
    this.random = new Random(seed, "classes");
  }

  /** @param truth Left out for a ghost. It gets any class, or "pedestrian" would prove an object real. */
  label(report: TrackReport, truth?: TrueClass): void {
    const { random, settings } = this;
    // A radar's report gets the field too, since reports of one shape are quicker to read.
    report.objectClass = undefined;
    if (report.sensor === "radar" || truth === "other" || truth === "harmless") return;
    const share = random.uniform() / settings.cameraClassChance;
    if (share >= 1) return;
    if (truth !== undefined && share >= settings.cameraWrongClassChance) report.objectClass = truth;
    else report.objectClass = this.anyBut(truth);
  }

  private anyBut(truth: ObjectClass | undefined): ObjectClass {
    const others = OBJECT_CLASSES.filter((one) => one !== truth);
    return others[this.random.integer(0, others.length - 1)];
  }
}
