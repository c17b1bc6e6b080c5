// The ways in which the robustness page makes the basic sensors worse. The arbiter is never told.
import { SENSORS, type Sensor } from "../guardian/types.js";
import { percent } from "../report/format.js";
import { PRESETS, SENSOR_SETTINGS, type SensorSettings } from "../sim/sensors/settings.js";

type Name = keyof SensorSettings;

export interface Level {
  level: string;
  sensors: Partial<SensorSettings>;
}

/** One figure of one sensor, or the loss of a sensor. */
export interface Stress {
  /** The same for both sensors, as in "Latency". It is the `fault` in the page's address. */
  family: string;
  figure: string;
  /** Mildest first. The loss of a sensor has only one. */
  levels: Level[];
}

/** These values end up in links, where 2.4000000000000004 would be noise. */
const rounded = (value: number): number => Number(value.toPrecision(12));

const multiples = (names: Name[], factors: number[], of: Level["sensors"] = {}): Level[] =>
  factors.map((factor) => ({
    level: `×${factor}`,
    sensors: Object.fromEntries(
      names.map((name) => [name, rounded((of[name] ?? SENSOR_SETTINGS[name].default) * factor)]),
    ),
  }));

/** Multiples of the road sensor's lasting error, with its time constants. */
function drift(sensor: Sensor): Level[] {
  const own = Object.entries(PRESETS.road).filter(([name]) =>
    new RegExp(`^${sensor}(Range|Rate)Drift`).test(name),
  );
  const sizes = own.flatMap(([name]) => (name.endsWith("DriftS") ? [] : (name as Name)));
  return multiples(sizes, [0.5, 1, 2, 4], PRESETS.road).map(({ level, sensors }) => ({
    level,
    sensors: { ...Object.fromEntries(own), ...sensors },
  }));
}

const forEachSensor = (
  family: string,
  figure: string,
  levels: (sensor: Sensor) => Level[],
): Stress[] =>
  SENSORS.map((sensor) => ({ family, figure: `${sensor} ${figure}`, levels: levels(sensor) }));

const loss = (family: string, lost: Sensor): Stress => ({
  family,
  figure: `loss of the ${lost}`,
  levels: [
    { level: `no ${lost}`, sensors: { [`${lost}DropoutChance`]: 1, [`${lost}GhostChance`]: 0 } },
  ],
});

const NOISE = [1.25, 1.5, 2, 4];

export const STRESSES: readonly Stress[] = [
  ...forEachSensor("Range noise", "range noise", (sensor) =>
    multiples([`${sensor}RangeSdM`], NOISE),
  ),
  ...forEachSensor("Noise", "rate noise", (sensor) => multiples([`${sensor}RateSdMps`], NOISE)),
  ...forEachSensor("Latency", "latency", (sensor) =>
    [0.05, 0.1, 0.15, 0.2].map((latencyS) => ({
      level: `${latencyS} s`,
      sensors: { [`${sensor}LatencyS`]: latencyS },
    })),
  ),
  ...forEachSensor("Drift", "drift", drift),
  ...forEachSensor("Dropouts", "dropouts", (sensor) =>
    multiples([`${sensor}DropoutChance`], [2, 4, 8, 16]),
  ),
  ...forEachSensor("Ghosts", "ghosts", (sensor) =>
    multiples([`${sensor}GhostChance`], [2, 4, 8, 32]),
  ),
  {
    family: "Shared dropouts",
    figure: "shared dropouts",
    levels: [0.02, 0.05, 0.1, 0.3].map((chance) => ({
      level: percent(chance),
      sensors: { sharedDropoutChance: chance },
    })),
  },
  loss("Radar alone", "camera"),
  loss("Camera alone", "radar"),
];
