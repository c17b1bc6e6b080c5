// A return at rest that only the radar sees has to stay in the path.
import { describe, expect, it } from "vitest";
import { cruising, drive, firstCycleOf, having, moving, radar, tracksAfter } from "./drive.js";

const atRest = moving(40, -10);
/** @param sideAt Takes seconds. */
const seenAt = (sideAt) => (cycle) =>
  having({ lateralM: sideAt(cycle / 20) }, radar(atRest(cycle)));
const trackOf = (sideAt, ego, cycles = 31) => tracksAfter(cycles, seenAt(sideAt), {}, ego)[0];

/** The overlap that cycle 60 adds, in metres. Dead ahead it is 1.21: half of the car and of a post. */
const overlapM = (sideAt, ego) =>
  20 * (trackOf(sideAt, ego, 61).overlapMS - trackOf(sideAt, ego, 60).overlapMS);

describe("the overlap that counts", () => {
  it("is measured from the path on a bend", () => {
    expect(overlapM((t) => (40 - 10 * t) ** 2 / 400, cruising(10, 0.05))).toBeCloseTo(1.21, 1);
  });

  it.each([
    ["is where it will be in 0.4 s, if it drifts out", 0.3, cruising(10, 0), 1.21 - 0.5 - 0.12],
    ["or in 1 s, with no yaw rate", 0.3, cruising(10), 1.21 - 0.5 - 0.3],
    ["and where it is, if it drifts in", -0.1, cruising(10, 0), 1.21 - 0.5],
  ])("%s", (_, driftMps, ego, expectedM) => {
    const track = (t) => 0.5 + driftMps * (t - 3);
    expect(overlapM(track, ego)).toBeCloseTo(expectedM, 1);
  });
});

it("a Warn takes half as long in the path as a Brake", () => {
  const settings = { brakeTtcS: 9, warnTtcS: 9, stillOverlapMS: 2.4 };
  const told = drive(
    60,
    seenAt(() => 0),
    { ego: cruising(10, 0), settings },
  );
  expect([firstCycleOf("Warn", told), firstCycleOf("Brake", told)]).toEqual([20, 40]);
  expect(told[19].reason).toContain("cannot yet place");
});

it("steering that has just ended still delays the Brake", () => {
  const brakeAfter = (steersRadps) => {
    const ego = (cycle) =>
      cruising(10, cycle < 40 ? steersRadps * Math.sin((Math.PI * cycle) / 20) : 0);
    const reportsAt = (cycle) => (cycle < 40 ? [] : seenAt(() => 0)(cycle - 40));
    return firstCycleOf(
      "Brake",
      drive(110, reportsAt, { ego, settings: { brakeTtcS: 9, warnTtcS: 9 } }),
    );
  };
  expect(brakeAfter(0.03)).toBeGreaterThan(brakeAfter(0) + 5);
});

it("the turning of the car is not taken for an object's own speed", () => {
  // At 0.3 rad/s, what is at rest 10 m to the left closes 3 m/s slower than the car goes.
  const reportsAt = () => having({ lateralM: 10 }, radar([20, -7]));
  expect(tracksAfter(1, reportsAt, {}, cruising(10, 0.3))[0].speedMps).toBeCloseTo(0);
});
