import type { Sensor, TrackReport } from "../guardian/types.js";
import { Random } from "./random.js";
import type { SensorSettings } from "./sensor-settings.js";

/** The lead as it really is. */
export interface Lead {
  rangeM: number;
  closingMps: number;
  /** What the sensors will claim for it. */
  confidence: number;
}

export const LEAD_CONFIDENCE = 0.95;

const LEAD_ID = 1;
const GHOST = {
  maxId: 8,
  minRangeM: 5,
  maxRangeM: 120,
  maxRateMps: 10,
  minConfidence: 0.05,
  maxConfidence: 0.45,
};

interface Ghost extends TrackReport {
  cyclesLeft: number;
}

class Dropouts {
  private clearCycles = 0;
  private hiddenCycles = 0;

  constructor(
    private readonly chance: number,
    private readonly maxCycles: number,
    private readonly random: Random,
  ) {
    this.schedule();
  }

  hidesThisCycle(): boolean {
    if (this.clearCycles-- > 0) return false;
    if (--this.hiddenCycles === 0) this.schedule();
    return true;
  }

  private schedule(): void {
    this.clearCycles = this.random.cyclesBefore(this.chance);
    this.hiddenCycles = this.random.integer(1, this.maxCycles);
  }
}

interface Channel {
  sensor: Sensor;
  rangeSdM: number;
  rateSdMps: number;
  ghostChance: number;
  dropouts: Dropouts;
  cyclesToGhost: number;
  ghosts: Ghost[];
}

/** A seeded radar and camera: noise, dropouts and ghosts. */
export class Sensors {
  /** How many of the latest reports, from the first, show the lead. The rest are ghosts. */
  leadReports = 0;

  private readonly random: Random;
  private readonly radar: Channel;
  private readonly camera: Channel;
  private readonly sharedDropouts: Dropouts;

  /** `batches[n]` holds the first n of one set of report objects, so a cycle allocates nothing. */
  private readonly batches: TrackReport[][] = [[]];
  private count = 0;

  constructor(
    private readonly settings: SensorSettings,
    seed: number,
  ) {
    this.random = new Random(seed, "sensors");
    const s = settings;
    this.radar = this.channel(
      "radar",
      s.radarRangeSdM,
      s.radarRateSdMps,
      s.radarDropoutChance,
      s.radarGhostChance,
    );
    this.camera = this.channel(
      "camera",
      s.cameraRangeSdM,
      s.cameraRateSdMps,
      s.cameraDropoutChance,
      s.cameraGhostChance,
    );
    this.sharedDropouts = new Dropouts(
      settings.sharedDropoutChance,
      settings.dropoutMaxCycles,
      this.random,
    );
  }

  /** One cycle's reports. They are overwritten by the next call: copy them to keep them. */
  observe(lead: Lead | null): readonly TrackReport[] {
    this.count = 0;
    const visible = lead !== null && !this.sharedDropouts.hidesThisCycle();
    if (visible) {
      this.reportLead(this.radar, lead);
      this.reportLead(this.camera, lead);
    }
    this.leadReports = this.count;
    if (hasGhosts(this.radar)) this.reportGhosts(this.radar);
    if (hasGhosts(this.camera)) this.reportGhosts(this.camera);
    return this.batches[this.count];
  }

  private channel(
    sensor: Sensor,
    rangeSdM: number,
    rateSdMps: number,
    dropoutChance: number,
    ghostChance: number,
  ): Channel {
    const dropouts = new Dropouts(dropoutChance, this.settings.dropoutMaxCycles, this.random);
    const cyclesToGhost = this.random.cyclesBefore(ghostChance);
    return { sensor, rangeSdM, rateSdMps, ghostChance, dropouts, cyclesToGhost, ghosts: [] };
  }

  private reportLead(channel: Channel, lead: Lead): void {
    const { random } = this;
    if (channel.dropouts.hidesThisCycle()) return;
    const report = this.nextReport();
    report.sensor = channel.sensor;
    report.objectId = LEAD_ID;
    report.rangeM = Math.max(0, lead.rangeM + channel.rangeSdM * random.normal());
    report.rangeRateMps = channel.rateSdMps * random.normal() - lead.closingMps;
    report.confidence = lead.confidence;
  }

  private reportGhosts(channel: Channel): void {
    const { random } = this;
    if (channel.cyclesToGhost < 0) {
      channel.ghosts.push(this.newGhost(channel.sensor));
      channel.cyclesToGhost = random.cyclesBefore(channel.ghostChance);
    }
    for (const ghost of channel.ghosts) {
      const report = this.nextReport();
      report.sensor = ghost.sensor;
      report.objectId = ghost.objectId;
      report.rangeM = Math.max(0, ghost.rangeM + channel.rangeSdM * random.normal());
      report.rangeRateMps = ghost.rangeRateMps;
      report.confidence = ghost.confidence;
      ghost.cyclesLeft--;
    }
    channel.ghosts = channel.ghosts.filter((ghost) => ghost.cyclesLeft > 0);
  }

  private newGhost(sensor: Sensor): Ghost {
    const { random } = this;
    return {
      sensor,
      objectId: random.integer(1, GHOST.maxId),
      rangeM: random.between(GHOST.minRangeM, GHOST.maxRangeM),
      rangeRateMps: random.between(-GHOST.maxRateMps, GHOST.maxRateMps),
      confidence: random.between(GHOST.minConfidence, GHOST.maxConfidence),
      cyclesLeft: random.integer(1, this.settings.ghostMaxCycles),
    };
  }

  private nextReport(): TrackReport {
    const index = this.count++;
    if (this.count === this.batches.length)
      this.batches.push([...this.batches[index], blankReport()]);
    return this.batches[this.count][index];
  }
}

/** Counts one cycle off the wait for the channel's next ghost. */
function hasGhosts(channel: Channel): boolean {
  return --channel.cyclesToGhost < 0 || channel.ghosts.length > 0;
}

function blankReport(): TrackReport {
  return { sensor: "radar", objectId: 0, rangeM: NaN, rangeRateMps: NaN, confidence: NaN };
}
