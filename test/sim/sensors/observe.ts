import { sensorsFor } from "../../../src/lib/evaluate/bench.js";
import { RoadObject } from "../../../src/lib/sim/road/road-object.js";
import { viewOf } from "../../../src/lib/sim/road/view.js";
import { Sensors } from "../../../src/lib/sim/sensors/sensors.js";
import { Sight } from "../../../src/lib/sim/sensors/sight.js";
import { times } from "../../guardian/drive.js";

const seen = (target) => ({
  ...viewOf(new RoadObject({ name: "lead", ...target }), 0, 0),
  ...target,
});

/** Each cycle's reports of one target, which may be null or a function of the cycle. */
export function observe(target, cycles, changes = {}, { seed = 1, preset = "basic" } = {}) {
  const model = sensorsFor({ preset, sensors: changes });
  const [sight, sensors] = [new Sight(model), new Sensors(model, seed)];
  const at = typeof target === "function" ? target : () => target;
  return times(cycles, (cycle) => {
    sensors.observe(sight.next(target ? [seen(at(cycle))] : []));
    return sensors.reports.map((report) => ({ ...report }));
  });
}
