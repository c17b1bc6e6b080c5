import { describe, expect, it } from "vitest";
import { resolveTable } from "../../../src/lib/guardian/setting-table.js";
import { Car, CAR_SETTINGS } from "../../../src/lib/sim/road/car.js";
import { TICK_S } from "../../../src/lib/sim/units.js";

/** The car after `seconds` under `decide(timeS)`. */
function after(seconds, speedMps, decide, { settings, driver } = {}) {
  const car = new Car(speedMps, resolveTable(CAR_SETTINGS, settings), driver);
  for (let tick = 0; tick < Math.round(seconds / TICK_S); tick++) {
    car.obey(decide(tick * TICK_S + 1e-9));
    car.tick();
  }
  return car;
}

/** A delay, a linear ramp, and then constant deceleration. */
function closedFormM(speedMps, delayS, rampS, decelMps2) {
  const rampM = speedMps * rampS - (decelMps2 * rampS ** 2) / 6;
  return speedMps * delayS + rampM + (speedMps - (decelMps2 * rampS) / 2) ** 2 / (2 * decelMps2);
}

const brake = () => "Brake";
const ROBOT = { reactionS: 1.2, rampS: 0.2, decelMps2: 4 };

describe("the car", () => {
  it.each([10, 50, 80, 145])("stops from %s km/h in the closed-form distance, and stays", (kph) => {
    const car = after(8, kph / 3.6, brake);
    expect(car.travelledM).toBeCloseTo(closedFormM(kph / 3.6, 0.2, 9 / 25, 9), 2);
    expect([car.speedMps, car.accelMps2]).toEqual([0, 0]);
  });

  it.each([0, 0.5])("follows its settings, with a dead time of %s s", (deadTimeS) => {
    const settings = { deadTimeS, jerkMps3: 10, decelMps2: 5 };
    expect(after(8, 20, brake, { settings }).travelledM).toBeCloseTo(
      closedFormM(20, deadTimeS, 0.5, 5),
      2,
    );
  });

  it("waits 0.2 s, builds at 25 m/s³ to 9 m/s², and lets go the same way", () => {
    const decide = (timeS) => (timeS < 1 ? "Brake" : "NoAction");
    const accels = [0.2, 0.3, 0.6, 1.2, 1.3, 1.6].map(
      (timeS) => after(timeS, 30, decide).accelMps2,
    );
    expect(accels).toEqual([0, -2.5, -9, -9, -6.5, 0].map((value) => expect.closeTo(value, 9)));
    expect(after(5, 30, decide).speedMps).toBeCloseTo(21, 9);
  });

  it("is not slowed by Warn", () => {
    expect(after(5, 20, () => "Warn")).toMatchObject({
      speedMps: 20,
      travelledM: expect.closeTo(100, 9),
    });
  });
});

describe("the driver robot", () => {
  it("brakes 1.2 s after the first alert, however brief, and never lets go", () => {
    const blip = (timeS) => (timeS > 1 && timeS < 1.05 ? "Warn" : "NoAction");
    expect(after(9, 20, blip, { driver: ROBOT }).travelledM).toBeCloseTo(
      closedFormM(20, 2.2, 0.2, 4),
      2,
    );
  });

  it("does nothing without an alert", () => {
    expect(after(9, 20, () => "NoAction", { driver: ROBOT }).speedMps).toBe(20);
  });

  it("with no ramp of its own is still held to the car's jerk limit", () => {
    const driver = { reactionS: 1, rampS: 0, decelMps2: 4 };
    expect(after(9, 20, () => "Warn", { driver }).travelledM).toBeCloseTo(
      closedFormM(20, 1, 4 / 25, 4),
      2,
    );
  });

  it("does not add to automatic braking: the larger demand counts", () => {
    const decide = (timeS) => (timeS < 2 ? "Brake" : "NoAction");
    const accels = [2, 3].map((timeS) => after(timeS, 40, decide, { driver: ROBOT }).accelMps2);
    expect(accels).toEqual([-9, -4]);
  });
});
