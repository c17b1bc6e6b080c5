// Dropouts, from the gaps within tracks.
import { SENSORS, type Sensor } from "../guardian/types.js";
import { CYCLE_S } from "../sim/units.js";
import type { Estimator } from "./estimator.js";
import { scansBetween, type Pair, type Segment } from "./segment.js";
import type { Sums } from "./sums.js";

/** Times between chance events vary about as much as they are long. Those of a slow sensor hardly do. */
const STEADY = { gaps: 30, variation: 0.45 };

export function addGaps(sums: Sums, segment: Segment): void {
  const { sensor, periodS } = segment;
  const steps = scansBetween(segment);
  sums.add(`${sensor} scans`, steps.length);
  sums.add(`${sensor} cycles`, (steps.length * periodS) / CYCLE_S);
  let lastGap: number | undefined;
  steps.forEach((scans, at) => {
    if (scans === 1) return;
    for (const owner of [sensor, "any"]) sums.add(`${owner} gaps`, 1);
    sums.add(`${sensor} hidden`, ((scans - 1) * periodS) / CYCLE_S);
    if (lastGap !== undefined) {
      for (const power of [0, 1, 2])
        sums.add(`${sensor} between gaps ${power}`, (at - lastGap) ** power);
    }
    lastGap = at;
  });
}

export function addSharedGaps(sums: Sums, { radar, camera, both }: Pair): void {
  const [ofRadar, ofCamera] = [radar, camera].map(
    ({ samples }) => new Set(samples.map(({ cycle }) => cycle)),
  );
  const lastCycle = Math.min(Math.max(...ofRadar), Math.max(...ofCamera));
  for (const { cycle } of both.filter((one) => one.cycle < lastCycle)) {
    const [byRadar, byCamera] = [ofRadar.has(cycle + 1), ofCamera.has(cycle + 1)];
    sums.add("paired", 1);
    sums.add("paired, radar next", Number(byRadar));
    sums.add("paired, camera next", Number(byCamera));
    sums.add("paired, both next", Number(byRadar && byCamera));
  }
}

export const rateHzOf = (sums: Sums, sensor: Sensor): number =>
  sums.ratio(`${sensor} scans`, `${sensor} cycles`) / CYCLE_S;

/** A 15 Hz sensor on a 20 Hz clock misses every fourth cycle. */
function keepsBeat(sums: Sums, sensor: Sensor): boolean {
  const [count, sum, squares] = [0, 1, 2].map((power) =>
    sums.of(`${sensor} between gaps ${power}`),
  );
  const mean = sum / count;
  return (
    count >= STEADY.gaps && squares / count - mean ** 2 < STEADY.variation ** 2 * mean * (mean - 1)
  );
}

/** Of any cause, in a scan. */
const gapChance = (sums: Sums, sensor: Sensor): number =>
  keepsBeat(sums, sensor) ? NaN : sums.ratio(`${sensor} gaps`, `${sensor} scans`);

/** A dropout lasts from 1 cycle to the most, and the next may follow at once. */
function mostCycles(sums: Sums): number {
  const sensors = SENSORS.filter((sensor) => gapChance(sums, sensor) > 0);
  const total = (part: (sensor: Sensor) => number): number =>
    sensors.reduce((sum, sensor) => sum + part(sensor), 0);
  const meanCycles =
    total((sensor) => sums.of(`${sensor} hidden`) * (1 - gapChance(sums, sensor))) /
    total((sensor) => sums.of(`${sensor} gaps`));
  return 2 * meanCycles - 1;
}

/** Apart from a common cause the two are independent. */
const sharedChance = (sums: Sums): number =>
  1 -
  sums.ratio("paired, radar next", "paired") *
    sums.ratio("paired, camera next", "paired, both next");

export const DROPOUTS: Estimator[] = [
  {
    name: "sharedDropoutChance",
    amount: ["paired", "paired report"],
    estimate: sharedChance,
    needs: "it takes both sensors on one object, at 20 Hz",
  },
  ...SENSORS.map((sensor): Estimator => ({
    name: `${sensor}DropoutChance`,
    amount: [`${sensor} scans`, "report"],
    events: [`${sensor} gaps`, `${sensor} cycles`],
    estimate: (sums, { sharedDropoutChance }) =>
      1 -
      (1 - gapChance(sums, sensor)) ** sums.ratio(`${sensor} scans`, `${sensor} cycles`) /
        (1 - (sharedDropoutChance > 0 ? sharedChance(sums) : 0)),
    needs:
      "no track lasts a second, or its gaps keep the beat of a sensor that is slower than the log's clock",
  })),
  {
    name: "dropoutMaxCycles",
    amount: ["any gaps", "gap"],
    estimate: mostCycles,
    needs: "the tracks have no gaps",
  },
];
