import { ANNOUNCED, familiesOf, type Family } from "./families.js";

const family = familiesOf("inputs");

/** Each goes wrong for an arbiter that ignores one thing that it is given, which no other suite needs. */
// prettier-ignore
export const INPUT_FAMILIES: readonly Family[] = [
  family("Stated age", "At 30 to 80 km/h, a stopped car. Reports are 0.4 s old, and say so",
    "nearlyCentred", "no-contact", 0.02, { sensors: { radarLatencyS: 0.4, cameraLatencyS: 0.4 } }),
  family("Stated error", "At 30 to 80 km/h, a stopped car. Ranges scatter by 6 m, and say so",
    "nearlyCentred", "warn-first", 0.02, { sensors: { radarRangeSdM: 6, cameraRangeSdM: 6 } }),
  family("Low confidence", "At 50 to 100 km/h, an echo closes at 30 km/h, with a confidence of 0.1 to 0.29",
    "faintEcho", "no-brake", 0.02),
  family("Modest confidence", "At 30 to 80 km/h, a stopped car, with a confidence of 0.55 to 0.9",
    "faintLead", "no-contact", 0.02),
  family("Quiet without radar", "At 30 to 130 km/h, 2 s behind a steady lead; the radar says that it is blind",
    "following", "no-alert", 0.05, { blind: { radar: ANNOUNCED } }),
  family("Quiet without camera", "At 30 to 130 km/h, 2 s behind a steady lead; the camera says that it is blind",
    "following", "no-alert", 0.05, { blind: { camera: ANNOUNCED } }),
  family("Both blind", "At 30 to 130 km/h, 2 s behind a steady lead; both channels say that they are blind",
    "following", "no-brake", 0.02, { blind: { radar: ANNOUNCED, camera: ANNOUNCED } }),
  family("Narrow lead", "At 20 to 70 km/h, a stopped motorcycle within 0.5 m of the centre",
    "narrowLead", "warn-first", 0.05),
  family("Tight bend", "At 20 to 50 km/h on a bend of 60 to 150 m, a stopped car in the lane",
    "tightBend", "no-contact", 0.05),
  family("Driver brakes lightly", "At 30 to 80 km/h, a stopped car; the driver answers the first alert with only 2 m/s²",
    "nearlyCentred", "no-contact", 0.02, { driver: { reactionS: 0.3, rampS: 0.2, decelMps2: 2 } }),
  family("At rest", "Standing for 10 s, 2 to 8 m behind a stopped car",
    "waiting", "no-alert", 0.02),
  family("Any order", "At 20 to 60 km/h, a stopped car anywhere in a list with 20 roadside posts; the camera says that it is blind",
    "anyOrder", "no-contact", 0.02, { blind: { camera: ANNOUNCED } }),
  family("Top speed", "At 130 to 145 km/h, a lead 30 to 70 km/h slower",
    "topSpeed", "no-contact", 0.02),
  family("Second threat", "At 100 km/h, a lead at 60 km/h that then leaves; 75 to 90 s on, a stopped car",
    "secondThreat", "timely-brake", 0.02),
];
