import { sensorsFor } from "../../../src/lib/evaluate/bench.js";
import { Sensors } from "../../../src/lib/sim/sensors/sensors.js";
import { RoadObject } from "../../../src/lib/sim/road/road-object.js";
import { times } from "../../guardian/drive.js";

const USUAL = { ...new RoadObject({ name: "lead" }).target, exposed: true, lateralM: 0 };

/** Each cycle's reports of one target, which may be null or a function of the cycle. */
export function observe(target, cycles, changes = {}, { seed = 1, preset = "basic" } = {}) {
  const sensors = new Sensors(sensorsFor({ preset, sensors: changes }), seed);
  const at = typeof target === "function" ? target : () => target;
  return times(cycles, (cycle) =>
    sensors.observe(target ? [{ ...USUAL, ...at(cycle) }] : []).map((report) => ({ ...report })),
  );
}
