// Ghosts, from the tracks that die young. A log cannot tell them from real objects that are seen as briefly.
import { SENSORS, type TrackReport } from "../guardian/types.js";
import { GHOST_RANGE_M, MIN_GHOST_CONFIDENCE } from "../sim/sensors/ghosts.js";
import { GHOSTS_ASIDE_M } from "../sim/sensors/model.js";
import { SENSOR_SETTINGS } from "../sim/sensors/settings.js";
import { CYCLE_S, toSeconds } from "../sim/units.js";
import type { Estimator } from "./estimator.js";
import { scansBetween, type Segment } from "./segment.js";
import type { Sums } from "./sums.js";

/** The longest that a simulated ghost can last, and a little for a clock's jitter. */
export const MAX_GHOST_S = toSeconds(SENSOR_SETTINGS.ghostMaxCycles.max + 0.5);

/** Where simulated ghosts are, and the objects that matter. */
export const isInGhostRegion = ({ rangeM, lateralM = 0 }: TrackReport): boolean =>
  rangeM <= GHOST_RANGE_M.max && Math.abs(lateralM) <= GHOSTS_ASIDE_M.road;

export function addGhost(sums: Sums, segment: Segment): void {
  const { sensor, samples, periodS } = segment;
  if (!isInGhostRegion(samples[0].report)) return;
  // A simulated ghost has no gap, so one that comes back counts again.
  const spells = 1 + scansBetween(segment).filter((scans) => scans > 1).length;
  for (const owner of [sensor, "any"]) sums.add(`${owner} ghosts`, spells);
  sums.add("ghost cycles", (samples.length * periodS) / CYCLE_S);
  sums.add("ghost confidence", spells * samples[0].report.confidence);
}

const NO_GHOST = "no track dies within a second";

export const GHOSTS: Estimator[] = [
  ...SENSORS.map((sensor): Estimator => ({
    name: `${sensor}GhostChance`,
    amount: [`${sensor} ghosts`, "short track"],
    events: [`${sensor} ghosts`, `${sensor} live`],
    estimate: (sums) => sums.ratio(`${sensor} ghosts`, `${sensor} live`),
    needs: "the logs are too short",
  })),
  // Each is drawn evenly, so its mean lies half way to its most.
  {
    name: "ghostMaxCycles",
    amount: ["any ghosts", "short track"],
    estimate: (sums) => 2 * sums.ratio("ghost cycles", "any ghosts") - 1,
    needs: NO_GHOST,
  },
  {
    name: "ghostMaxConfidence",
    amount: ["reports", "report"],
    // A log with no confidence gives every report as certain, and so every ghost.
    estimate: (sums) =>
      sums.of("doubted") === 0
        ? 1
        : 2 * sums.ratio("ghost confidence", "any ghosts") - MIN_GHOST_CONFIDENCE,
    needs: NO_GHOST,
  },
];
