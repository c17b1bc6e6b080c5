import type { Sensor, TrackReport } from "../guardian/types.js";
import { toCycles } from "../sim/units.js";

/** A log cannot tell an empty road from a dead sensor, so it is given the benefit of the doubt only this long. */
export const MAX_QUIET_S = 30;
const MAX_QUIET_CYCLES = toCycles(MAX_QUIET_S);

/** Which of a log's sensors seem to be running. */
export class Liveness {
  /** Infinity for one that has never reported. */
  private readonly quietCycles = { radar: Infinity, camera: Infinity };

  /** Once a cycle. */
  observe(reports: readonly TrackReport[]): void {
    const { quietCycles } = this;
    quietCycles.radar++;
    quietCycles.camera++;
    for (const { sensor } of reports) quietCycles[sensor] = 0;
  }

  isLive(sensor: Sensor): boolean {
    return this.quietCycles[sensor] <= MAX_QUIET_CYCLES;
  }

  /** One has reported, and all that have still do. */
  get areAllLive(): boolean {
    const isAnyLive = this.isLive("radar") || this.isLive("camera");
    return isAnyLive && !this.hasStopped("radar") && !this.hasStopped("camera");
  }

  private hasStopped(sensor: Sensor): boolean {
    return this.quietCycles[sensor] < Infinity && !this.isLive(sensor);
  }
}
