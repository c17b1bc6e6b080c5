import type { ObjectView } from "../road/view.js";
import type { ChannelModel, SensorModel } from "./model.js";

/** One object, as one channel is shown it. */
export interface Sighting {
  readonly channel: ChannelModel;
  readonly objectId: number;
  /** Numbers the pairs of a channel and an object, from 0. */
  readonly pair: number;
  readonly view: ObjectView;
  readonly inView: boolean;
}

export interface Sightings {
  readonly all: readonly Sighting[];
  /** Whether anything is in line of sight just now, however late the channels are. */
  readonly anyExposed: boolean;
}

/** The part of the sensors that leaves nothing to chance: latency, reach, angle and blindness. */
export class Sight {
  private readonly channels: ChannelModel[];
  /** The truth of the last few cycles, in a ring. */
  private readonly past: (readonly ObjectView[])[] = [];
  private readonly keptCycles: number;
  private cycle = 0;

  constructor({ radar, camera }: SensorModel) {
    this.channels = [radar, camera];
    this.keptCycles = Math.max(radar.latencyCycles, camera.latencyCycles) + 1;
  }

  /** @param present The same objects in the same order, in every cycle. */
  next(present: readonly ObjectView[]): Sightings {
    const { channels, past, keptCycles } = this;
    const cycle = this.cycle++;
    const all: Sighting[] = [];
    past[cycle % keptCycles] = present;
    for (let c = 0; c < channels.length; c++) {
      const channel = channels[c];
      if (cycle < channel.latencyCycles || cycle >= channel.blindCycle) continue;
      const views = past[(cycle - channel.latencyCycles) % keptCycles];
      for (let i = 0; i < views.length; i++) {
        const view = views[i];
        const pair = i * channels.length + c;
        all.push({ channel, objectId: i + 1, pair, view, inView: channel.sees(view) });
      }
    }
    return { all, anyExposed: present.some((view) => view.exposed) };
  }
}
