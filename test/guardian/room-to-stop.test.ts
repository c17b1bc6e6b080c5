import { describe, expect, it } from "vitest";
import { arriveAt, both, drive, firstCycleOf, lastCycleOf, moving } from "./drive.js";

const cruising = (speedMps) => ({ speedMps, accelMps2: 0 });

describe("with the car's own state, the thresholds", () => {
  it("stay fixed while they leave room to stop", () => {
    const told = arriveAt(50, -10, { ego: cruising(10) });
    expect(told).toMatchObject({ brakeTtcS: 1.4, warnTtcS: 2.5 });
  });

  it("rise together to the stopping distance at speed", () => {
    // At 32 m/s: 0.6 s of delay is 19.2 m, and braking at 8 m/s² takes 64 m. That is 2.6 s.
    const at = (rangeM) => arriveAt(rangeM, -32, { ego: cruising(32) });
    expect(at(150).brakeTtcS).toBeCloseTo(2.6, 6);
    expect(at(150).warnTtcS).toBeCloseTo(3.7, 6);
    const decisions = [118.5, 118.3, 83.3, 83.1].map((rangeM) => at(rangeM).decision);
    expect(decisions).toEqual(["NoAction", "Warn", "Warn", "Brake"]);
  });

  it("depend on the closing speed alone behind a steady lead", () => {
    expect(arriveAt(150, -16, { ego: cruising(40) }).brakeTtcS).toBeCloseTo(1.6, 6);
  });

  it("take an oncoming object as stopped", () => {
    expect(arriveAt(150, -40, { ego: cruising(32) }).brakeTtcS).toBeCloseTo(83.2 / 40, 6);
  });

  it("do not rise for an object that is not closing, even one that brakes", () => {
    const told = arriveAt(50, 0.1, { ego: cruising(30), accelMps2: -4 });
    expect(told).toMatchObject({ brakeTtcS: 1.4, warnTtcS: 2.5 });
  });

  it("rise for a lead that brakes, which is taken to brake a margin harder", () => {
    // The car needs 12 + 25 m. The lead, at 10 m/s and 3.5 + 1.5 m/s², goes 10 m more.
    const told = arriveAt(80, -10, { ego: cruising(20), accelMps2: -3.5 });
    expect(told.brakeTtcS).toBeCloseTo(2.7, 2);
  });

  it("count a lead as braking only above 1 m/s²", () => {
    const thresholdAt = (accelMps2) =>
      arriveAt(80, -10, { ego: cruising(30), accelMps2 }).brakeTtcS;
    expect(thresholdAt(-0.98)).toBe(1.4);
    expect(thresholdAt(-1.02)).toBeGreaterThan(1.8);
  });

  it("give credit for braking that the car is already doing, and none for speeding up", () => {
    const thresholdWith = (accelMps2) => {
      const ego = (cycle) => ({ speedMps: 32 + (accelMps2 * (cycle - 60)) / 20, accelMps2 });
      return arriveAt(200, -32, { ego, accelMps2: -accelMps2 }).brakeTtcS;
    };
    // 18.3 m in the delay, and then 29² / 16.
    expect(thresholdWith(-5)).toBeCloseTo((18.3 + 52.5625) / 32, 6);
    expect(thresholdWith(2)).toBeCloseTo(2.6, 6);
  });
});

describe("without a usable state, the thresholds", () => {
  it.each([undefined, null, {}, { speedMps: NaN }, { speedMps: -1 }, { speedMps: "32" }])(
    "stay fixed for %j",
    (ego) => {
      const told = arriveAt(83, -32, { ego, accelMps2: -3 });
      expect(told).toMatchObject({ decision: "NoAction", brakeTtcS: 1.4, warnTtcS: 2.5 });
    },
  );
});

describe("a car that is all but stopped", () => {
  it.each([
    [0.99, 0.99, "NoAction"],
    [0.99, 1.01, "Brake"],
    [1, 0.5, "Brake"],
  ])("at %s m/s, closing at %s m/s, gets %s", (speedMps, closingMps, decision) => {
    expect(arriveAt(0.4, -closingMps, { ego: cruising(speedMps) }).decision).toBe(decision);
  });
});

describe("a car that is braking", () => {
  // From 15 m/s at 4 m/s², behind a lead that keeps 5 m/s: the speeds match at 2.5 s, 1.25 m apart.
  const gap = moving(13.75, -10, 0, 4);
  const slowing = (cycle) => ({ speedMps: 15 - cycle / 5, accelMps2: -4 });

  it("keeps Brake until TTC has been above 5 s for five cycles", () => {
    const wider = (cycle) => [gap(cycle)[0] + 4.9, gap(cycle)[1]];
    const told = drive(60, (cycle) => both(wider(cycle)), {
      ego: slowing,
      settings: { brakeTtcS: 2 },
    });
    const calmFrom = told.findIndex(({ track }) => track?.ttcS >= 5);
    expect(told[calmFrom].track.ttcS).toBeLessThan(6);
    expect(lastCycleOf("Brake", told)).toBe(calmFrom + 3);
    expect(told[calmFrom + 4].decision).toBe("NoAction");
  });

  it("gets one unbroken Brake", () => {
    const told = drive(70, (cycle) => both(gap(cycle)), { ego: slowing });
    const held = told.slice(firstCycleOf("Brake", told), lastCycleOf("Brake", told) + 1);
    expect(held.map(({ decision }) => decision)).toEqual(Array(51).fill("Brake"));
  });

  it("keeps a raised Warn until TTC clears the raised threshold by the margin", () => {
    // TTC falls from 3.506 s to 3.306 s. At 26 m/s the soft threshold is 2.908 s, and at 24, 2.675 s.
    const decisionsAt = (speedMps) =>
      drive(8, (cycle) => both(moving(117, -32)(cycle)), {
        ego: (cycle) => cruising(cycle < 3 ? 32 : speedMps),
      }).map(({ decision }) => decision);
    expect(decisionsAt(26).slice(6)).toEqual(["Warn", "Warn"]);
    expect(decisionsAt(24).slice(6)).toEqual(["Warn", "NoAction"]);
  });

  // Both cars slow, the car 6 m/s² harder, so the gap opens from cycle 20 on.
  const behindBrakingLead = (leadDecelMps2, speedAt = () => 20) =>
    drive(60, (cycle) => both(moving(7, -6, 0, 6)(cycle)), {
      ego: (cycle) => ({ speedMps: speedAt(cycle), accelMps2: -6 - leadDecelMps2 }),
    });

  it("keeps Brake while the lead is still braking, though the gap opens", () => {
    expect(lastCycleOf("Brake", behindBrakingLead(1.3))).toBe(59);
    expect(lastCycleOf("Brake", behindBrakingLead(0.7))).toBeOneOf([21, 22, 23]);
  });

  it("lets go once it has stopped, whatever the lead seems to do", () => {
    const told = behindBrakingLead(3, (cycle) => (cycle < 40 ? 20 : 0));
    expect(lastCycleOf("Brake", told)).toBe(43);
  });
});
