import type { SensorStatus, TrackReport } from "../../guardian/types.js";
import { NEVER, Random, rateOf } from "../random.js";
import type { RoadObject } from "../road/road-object.js";
import { Classifier } from "./classifier.js";
import { Dropouts } from "./errors.js";
import { Ghosts } from "./ghosts.js";
import type { SensorModel } from "./model.js";
import { ObjectSensor, type Streams } from "./object-sensor.js";
import type { Sighting, Sightings } from "./sight.js";

/** A seeded radar and camera: noise, drift, dropouts and ghosts. */
export class Sensors {
  /** Of the latest cycle. The list and its reports are overwritten by the next: copy them to keep them. */
  readonly reports: TrackReport[] = [];
  /** How many of them, from the first, show a real object. The rest are ghosts. */
  realReports = 0;
  /** The `road` preset alone gives one. */
  readonly status: SensorStatus | undefined;
  readonly givesLateral: boolean;

  private readonly streams: Streams;
  /** By each sighting's `pair`. */
  private readonly objectSensors: (ObjectSensor | undefined)[] = [];
  private readonly ghosts: Ghosts[] = [];
  private readonly sharedDropouts: Dropouts | undefined;
  private readonly statesErrors: boolean;
  private readonly classifier: Classifier | undefined;
  /** Which cycles show a weak reflector. Few runs have one. */
  private flicker: Random | undefined = undefined;
  /** Before it, no channel has a ghost or goes blind. */
  private eventCycle = 0;
  private cycle = 0;

  /** @param lateral Whether `basic` sensors give lateral positions. `road` ones always do. */
  constructor(
    { preset, settings, radar, camera }: SensorModel,
    private readonly seed: number,
    lateral = false,
  ) {
    const { unstatedErrorsChance } = settings;
    this.statesErrors =
      unstatedErrorsChance === 0 || new Random(seed, "claims").uniform() >= unstatedErrorsChance;
    this.classifier = settings.cameraClassChance > 0 ? new Classifier(settings, seed) : undefined;
    this.status = preset === "road" ? { radar: "ok", camera: "ok" } : undefined;
    this.givesLateral = lateral || preset === "road";
    const streams = (this.streams = {
      noise: new Random(seed, "sensors"),
      lateral: this.givesLateral ? new Random(seed, "lateral") : undefined,
      drift: radar.drifts || camera.drifts ? new Random(seed, "drift") : undefined,
    });
    // The first object and the shared dropouts take their draws whether or not there are any.
    for (const channel of [radar, camera]) {
      this.objectSensors.push(new ObjectSensor(channel, 1, streams));
      this.ghosts.push(new Ghosts(channel, streams));
    }
    const shared = new Dropouts(
      rateOf(settings.sharedDropoutChance),
      radar.dropoutMaxCycles,
      streams.noise,
    );
    this.sharedDropouts = settings.sharedDropoutChance > 0 ? shared : undefined;
  }

  /** Makes the next cycle's reports. */
  observe({ all, anyExposed }: Sightings): void {
    const { reports, sharedDropouts, objectSensors } = this;
    let count = 0;
    if (sharedDropouts === undefined || !(anyExposed && sharedDropouts.hidesThisCycle())) {
      for (let i = 0; i < all.length; i++) {
        const sighting = all[i];
        const sensor = objectSensors[sighting.pair] ?? this.addObjectSensor(sighting);
        if (sighting.inView === false || !sensor.measure(sighting.view)) continue;
        if (this.misses(sighting.view.object)) continue;
        this.classifier?.label(sensor.report, sighting.view.object.objectClass);
        if (count === reports.length) reports.push(sensor.report);
        else if (reports[count] !== sensor.report) reports[count] = sensor.report;
        count++;
      }
    }
    while (reports.length > count) reports.pop();
    this.realReports = count;
    if (this.cycle++ >= this.eventCycle) this.addEvents(this.cycle - 1);
    if (!this.statesErrors) for (const one of reports) one.rangeSdM = one.rateSdMps = undefined;
  }

  private misses({ seenShare }: RoadObject): boolean {
    return (
      seenShare < 1 && (this.flicker ??= new Random(this.seed, "flicker")).uniform() >= seenShare
    );
  }

  private addObjectSensor({ channel, objectId, pair }: Sighting): ObjectSensor {
    return (this.objectSensors[pair] = new ObjectSensor(channel, objectId, this.streams));
  }

  private addEvents(cycle: number): void {
    let eventCycle = NEVER;
    for (const ghosts of this.ghosts) {
      const { sensor, blindCycle, announcesBlindness } = ghosts.model;
      if (cycle >= ghosts.dueCycle) ghosts.addTo(this.reports, cycle);
      if (cycle === blindCycle && announcesBlindness && this.status) this.status[sensor] = "blind";
      eventCycle = Math.min(eventCycle, ghosts.dueCycle, cycle < blindCycle ? blindCycle : NEVER);
    }
    this.eventCycle = eventCycle | 0;
    for (let i = this.realReports; i < this.reports.length; i++)
      this.classifier?.label(this.reports[i]);
  }
}
