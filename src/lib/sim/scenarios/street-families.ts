import { familiesOf, type Family } from "./families.js";

const family = familiesOf("street");

const GYRO = { faults: ["yaw-rate:offset=-0.9..0.9"] };

/** A car that does not hold its line, signals of its own that are wrong, and what stands by a street. */
// prettier-ignore
export const STREET_FAMILIES: readonly Family[] = [
  family("Weave, queue", "At 60 to 110 km/h, weaving by 0.1 to 0.25 m every 3 to 6 s, past a stopped queue 3.3 m aside",
    "weavePastQueue", "no-brake", 0.01),
  family("Weave, threat", "At 30 to 80 km/h, weaving by 0.1 to 0.25 m every 3 to 6 s; a stopped car in the lane",
    "weaveAtThreat", "no-contact", 0.01),
  family("S-bend", "At 40 to 70 km/h, a bend of 200 to 400 m changes side; oncoming cars keep to the next lane",
    "sBend", "no-brake", 0.01),
  family("Gyro, parked", "At 40 to 80 km/h, past parked cars 2.6 m aside; the yaw rate is out by up to 0.9°/s",
    "parkedCars", "no-brake", 0.02, GYRO),
  family("Gyro, threat", "At 40 to 80 km/h, a stopped car within 0.7 m; the yaw rate is out by up to 0.9°/s",
    "stoppedInTown", "no-contact", 0.02, GYRO),
  family("Wheel spin", "At 30 to 60 km/h, for 6 s, 1.5 s behind a lead 4 km/h slower; for a second the speed reads 8 m/s high",
    "closingGently", "no-brake", 0.01, { faults: ["speed:jump=8@1..5"] }),
  family("Backing up", "At 10 to 20 km/h, towards a car that reverses at 10 km/h",
    "backingUp", "brake-by-1-s", 0.01),
  family("Roadside", "At 30 to 70 km/h, straight or on a bend, past posts 2 to 4 m aside that the radar sees now and then",
    "roadside", "no-brake", 0.005, { sensors: { harmlessLostM: 0 } }),
  family("Bold ghosts", "At 30 to 130 km/h, 2 s behind a steady lead for 20 s; ghosts last up to 4 cycles, at a confidence of up to 0.9",
    "longFollowing", "no-alert", 0.02, { sensors: { ghostMaxCycles: 4, ghostMaxConfidence: 0.9 } }),
];
