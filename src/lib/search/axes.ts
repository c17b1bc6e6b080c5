/** One number that shapes an encounter. */
export interface Axis {
  label: string;
  unit: string;
  min: number;
  max: number;
  /** What shrinking aims for, and what a map holds it at. */
  plain: number;
  /** The plain value is a case of its own, such as a centred lead, and gets half of all draws. */
  oftenPlain?: boolean;
}

// prettier-ignore
export const AXES = {
  speedKph:       { label: "Own speed", unit: "km/h", min: 10, max: 145, plain: 50 },
  offsetM:        { label: "Offset to the left", unit: "m", min: -1.7, max: 1.7, plain: 0, oftenPlain: true },
  startTtcS:      { label: "TTC at the start", unit: "s", min: 3, max: 8, plain: 5 },
  crawlKph:       { label: "The lead's speed", unit: "km/h", min: 1, max: 15, plain: 5 },
  slowerKph:      { label: "Closing speed", unit: "km/h", min: 5, max: 110, plain: 20 },
  headwayS:       { label: "Headway", unit: "s", min: 0.5, max: 3, plain: 2 },
  decelMps2:      { label: "The lead's deceleration", unit: "m/s²", min: 1, max: 9, plain: 4 },
  endShare:       { label: "Share of its speed that the lead keeps", unit: "", min: 0, max: 0.8, plain: 0, oftenPlain: true },
  firstDecelMps2: { label: "The lead's first deceleration", unit: "m/s²", min: 0.5, max: 6, plain: 2 },
  brakingS:       { label: "Length of the first braking", unit: "s", min: 0.3, max: 3, plain: 1 },
  pauseS:         { label: "Pause between the two", unit: "s", min: 0, max: 3, plain: 0, oftenPlain: true },
  lateralMps:     { label: "Peak lateral speed", unit: "m/s", min: 0.5, max: 2.5, plain: 1 },
  cutTtcS:        { label: "TTC at the lane change", unit: "s", min: 0.5, max: 4, plain: 3 },
  asideM:         { label: "Distance to the side", unit: "m", min: 2.1, max: 4, plain: 3.5 },
  crossingKph:    { label: "Speed across the road", unit: "km/h", min: 3, max: 25, plain: 5 },
  walkingKph:     { label: "Speed on foot", unit: "km/h", min: 3, max: 10, plain: 5 },
  roomM:          { label: "Room beside the parked cars", unit: "m", min: 0.5, max: 2.5, plain: 1 },
  stopsAsideM:    { label: "Distance to the side at the stop", unit: "m", min: 1.4, max: 4, plain: 2.5 },
  side:           { label: "Side: above 0 is left", unit: "", min: -1, max: 1, plain: 1 },
} satisfies Record<string, Axis>;

export type AxisName = keyof typeof AXES;
export const AXIS_NAMES = Object.keys(AXES) as AxisName[];

export type Values = Readonly<Record<AxisName, number>>;

export const PLAIN = Object.fromEntries(
  AXIS_NAMES.map((name) => [name, AXES[name].plain]),
) as Values;
