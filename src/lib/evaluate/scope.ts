/** Every protocol result carries this label. */
export const PREVIEW_LABEL = "simulation preview";

export interface Scope {
  checked: string[];
  notChecked: string[];
}

const CLOSED_LOOP_CHECKS = [
  "The run finished in time: in contact, stopped, or with nothing ahead still closing",
  "Contact: the car's box overlaps another's",
  "Reported, but failing nothing: a gap under 0.5 m, an alert held with no threat, speed over 145 km/h",
];

const CLOSED_LOOP_GAPS = [
  "Steering: the car never swerves to avoid anything",
  "Road friction, brake fade and tyres: the car is a dead time, a jerk limit and a deceleration",
];

const PROTOCOL_CHECKS = [
  ...CLOSED_LOOP_CHECKS,
  "Ours: alerts in three control cells, and early Brakes in every cell",
];

const PEOPLE_CHECKS = [...PROTOCOL_CHECKS, "Ours: alerts for an adult on the pavement"];

const PEOPLE_GAPS = [
  ...CLOSED_LOOP_GAPS,
  "How people look to real sensors: here each is a box, seen with a car's errors at a shorter reach",
];

/** What each family of scenarios checks, and what it does not. A test pins it. */
export const SCOPE = {
  "open-loop": {
    checked: ["When Warn and Brake appear, against true TTC", "How often the decision changes"],
    notChecked: ["Whether the car stops: decisions do not move it", "Anything beside the path"],
  },
  "closed-loop": { checked: CLOSED_LOOP_CHECKS, notChecked: CLOSED_LOOP_GAPS },
  road: {
    checked: [
      ...CLOSED_LOOP_CHECKS,
      "Brake, where nothing is in the way, and any alert for three kinds of neighbour",
      "Behind stopped and slow leads: the Warn, early alerts, chatter, and the end of Brake",
    ],
    notChecked: [
      ...CLOSED_LOOP_GAPS,
      "Early alerts and chatter behind a lead that brakes or cuts in",
    ],
  },
  "euro-ncap": {
    checked: [...PROTOCOL_CHECKS, "Impact speed, at each sideways position"],
    notChecked: [
      ...CLOSED_LOOP_GAPS,
      "The other scenarios and robustness layers, and so any point total",
      "The lead's ramp into braking: it is a step here",
      "Motorcyclists; pedestrians and cyclists are in euro-ncap-2023-vru",
    ],
  },
  fmvss: {
    checked: [
      ...PROTOCOL_CHECKS,
      "A Warn in an earlier cycle than any Brake; in the warning-only sweep, before contact too",
      "In the two false-activation tests, braking of 0.25 g",
    ],
    notChecked: [
      ...CLOSED_LOOP_GAPS,
      "The warning's sound and symbol",
      "Pedestrians, who are in fmvss-127-pedestrian",
    ],
  },
  "un-r152": {
    checked: [...PROTOCOL_CHECKS, "Impact speed, and a Warn 0.8 s before a demand of 5 m/s²"],
    notChecked: [
      ...CLOSED_LOOP_GAPS,
      "The regulation's own text: the figures are a third party's transcription of OJ L 2024/2497",
      "The warning's modes, the laden car, and false reactions",
      "Pedestrians and cyclists, who are in un-r152-vru",
    ],
  },
  "euro-ncap-vru": {
    checked: [...PEOPLE_CHECKS, "In the warning-only tests, an alert by a TTC of 1.7 s"],
    notChecked: [
      ...PEOPLE_GAPS,
      "The protocol's own text: the figures are from Vector's scenario files",
      "Turning, reversing, CBNAO, motorcycles, night, and any point total",
    ],
  },
  "fmvss-pedestrian": {
    checked: [...PEOPLE_CHECKS, "A Brake"],
    notChecked: [
      ...PEOPLE_GAPS,
      "The amendment of November 2024: the figures are from a text conversion of the earlier rule",
      "A warning apart from the Brake, which counts as both; its sound and symbol",
      "Headlamps: the dark only shortens the camera's reach",
    ],
  },
  "un-r152-vru": {
    checked: [...PEOPLE_CHECKS, "Impact speed, and a demand of 5 m/s²"],
    notChecked: [
      ...PEOPLE_GAPS,
      "The regulation's own text: the figures are a third party's transcription",
      "A warning apart from the Brake, which counts as both",
      "The warning's modes, the laden car, and false reactions",
    ],
  },
  crashes: {
    checked: CLOSED_LOOP_CHECKS,
    notChecked: [...CLOSED_LOOP_GAPS, "What the real follower did: ours keeps a steady speed"],
  },
} satisfies Record<string, Scope>;
