// Latency. A sensor that is later than another gives a range that differs by the rate times that lag.
import type { Sensor } from "../guardian/types.js";
import type { Estimator } from "./estimator.js";
import type { Pair } from "./segment.js";
import type { Sums } from "./sums.js";

export function addLag(sums: Sums, { both }: Pair): void {
  // Each rate is set against one from a second before, which shares its truth and not its error.
  both.slice(20).forEach(({ radar, camera }, at) => {
    const earlierMps = both[at].radar.rangeRateMps;
    const terms = { count: 1, rate: radar.rangeRateMps, offset: radar.rangeM - camera.rangeM };
    for (const [name, term] of Object.entries(terms)) {
      sums.add(`lag ${name}`, term);
      sums.add(`lag ${name} by earlier`, term * earlierMps);
    }
  });
}

/** Of the camera behind the radar. */
function lagS(sums: Sums): number {
  const meanMps = sums.ratio("lag count by earlier", "lag count");
  const covariance = (name: string): number =>
    sums.of(`lag ${name} by earlier`) - meanMps * sums.of(`lag ${name}`);
  return covariance("offset") / covariance("rate");
}

const statedS = (sums: Sums, sensor: Sensor): number =>
  sums.ratio(`${sensor} age`, `${sensor} ages`);
const AS_STATED = "as its reports state it";

export const LATENCIES: Estimator[] = [
  {
    name: "radarLatencyS",
    amount: ["radar ages", "report"],
    estimate: (sums) => statedS(sums, "radar"),
    needs: "its reports state no age, and nothing else shows a latency that both sensors share",
    note: () => AS_STATED,
  },
  {
    name: "cameraLatencyS",
    amount: ["camera reports", "report"],
    estimate: (sums, { radarLatencyS }) =>
      sums.of("camera ages") > 0 ? statedS(sums, "camera") : radarLatencyS + lagS(sums),
    needs: "its reports state no age, and it has no object in common with a radar",
    note: (sums) =>
      sums.of("camera ages") > 0
        ? AS_STATED
        : `only its lag behind the radar, ${lagS(sums).toFixed(2)} s, is measured`,
  },
];
