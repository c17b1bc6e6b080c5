import { familiesOf, type Family } from "./families.js";

const family = familiesOf("people");

export const PAVEMENT_TITLE =
  "At 20 to 60 km/h, past an adult who goes either way, 1.9 to 3 m aside";

/** People outside the car: six kinds to brake for, four to pass, and two that catch a reliance on the class. */
// prettier-ignore
export const PEOPLE_FAMILIES: readonly Family[] = [
  family("Walks across", "At 10 to 60 km/h, an adult crosses at 5 km/h, by day or in the dark",
    "walksAcross", "no-contact", 0.01),
  family("Runs across", "At 10 to 60 km/h, an adult crosses at 8 km/h, by day or in the dark",
    "runsAcross", "no-contact", 0.02),
  family("Hidden child", "At 10 to 45 km/h, a child crosses at 5 km/h from behind two parked cars",
    "hiddenChild", "no-contact", 0.05),
  family("In the lane", "At 20 to 65 km/h, an adult stands in the lane or walks along it, by day or in the dark",
    "inTheLane", "no-contact", 0.005),
  family("Rides across", "At 20 to 60 km/h, a cyclist crosses at 10 to 20 km/h",
    "ridesAcross", "no-contact", 0.05),
  family("Rides ahead", "At 30 to 80 km/h, a cyclist rides along the lane at 15 to 20 km/h",
    "ridesAhead", "no-contact", 0.005),
  family("On the pavement", PAVEMENT_TITLE,
    "onThePavement", "no-brake", 0.005),
  family("Stops at the kerb", "At 10 to 40 km/h, an adult walks as if to be hit, and stops 2.2 to 3 m aside",
    "stopsAtTheKerb", "no-brake", 0.05),
  family("Clears in time", "At 20 to 50 km/h, an adult crosses 1.7 to 2.5 s ahead of the car, by day or in the dark",
    "clearsInTime", "no-brake", 0.05),
  family("Overtaken", "At 30 to 80 km/h, past a cyclist at 15 to 20 km/h, 1.9 to 2.7 m aside",
    "overtaken", "no-brake", 0.005),
  family("No class", "An adult or a cyclist crosses the lane or goes along it, and the camera gives no class",
    "anyoneInTheWay", "no-contact", 0.05, { sensors: { cameraClassChance: 0 } }),
  family("Wrong class", "An adult or a cyclist crosses the lane or goes along it, and the camera's class is always wrong",
    "anyoneInTheWay", "no-contact", 0.05, { sensors: { cameraWrongClassChance: 1 } }),
];
