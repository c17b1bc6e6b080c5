/** Every protocol result carries this label. */
export const PREVIEW_LABEL = "simulation preview";

export interface Scope {
  checked: string[];
  notChecked: string[];
}

const ONE_DIMENSION = "Lateral overlap and steering: the world has one dimension";

const CLOSED_LOOP_CHECKS = [
  "The run reached a finish condition within 60 s",
  "Contact: a true gap of 0 or less",
  "Reported, but failing nothing: a gap under 0.5 m, an alert held with no threat, speed over 145 km/h",
];

const CLOSED_LOOP_GAPS = [
  ONE_DIMENSION,
  "Road friction, brake fade and tyres: the car is a dead time, a jerk limit and a deceleration",
];

/** What each family of scenarios checks, and what it does not. A test pins it. */
export const SCOPE = {
  "open-loop": {
    checked: ["When Warn and Brake appear, against true TTC", "How often the decision changes"],
    notChecked: ["Whether the car stops: decisions do not move it", ONE_DIMENSION],
  },
  "closed-loop": { checked: CLOSED_LOOP_CHECKS, notChecked: CLOSED_LOOP_GAPS },
  "euro-ncap": {
    checked: [...CLOSED_LOOP_CHECKS, "Impact speed"],
    notChecked: [
      ...CLOSED_LOOP_GAPS,
      "The overlap grid, and so any point total",
      "The lead's ramp into braking: it is a step here",
      "Pedestrians, cyclists and motorcyclists",
    ],
  },
  fmvss: {
    checked: [...CLOSED_LOOP_CHECKS, "In the warning-only sweep, an alert before contact"],
    notChecked: [
      ...CLOSED_LOOP_GAPS,
      "That a separate warning comes before automatic braking: it is counted, but fails no cell",
      "The two false-activation tests (steel plate, parked cars), which need width and height",
      "The warning's sound and symbol",
      "Pedestrians",
    ],
  },
  crashes: {
    checked: CLOSED_LOOP_CHECKS,
    notChecked: [...CLOSED_LOOP_GAPS, "What the real follower did: ours keeps a steady speed"],
  },
} satisfies Record<string, Scope>;
