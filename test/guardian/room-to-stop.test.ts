import { describe, expect, it } from "vitest";
import {
  both,
  cruising,
  firstCycleOf,
  having,
  lastCycleOf,
  moving,
  withoutLookAhead,
} from "./drive.js";

const { arriveAt, drive } = withoutLookAhead;

/** The gaps below which guardian would Brake and Warn, for an object 150 m ahead. */
function gapsFor(closingMps, ego, accelMps2 = 0, fields = {}) {
  const lead = moving(150, -closingMps, 60, accelMps2);
  const reportsAt = (cycle) => having(fields, both(lead(cycle - 20 * (fields.ageS ?? 0))));
  const told = drive(61, reportsAt, { ego }).at(-1);
  return { brakeM: told.brakeTtcS * closingMps, warnM: told.warnTtcS * closingMps };
}

const stopM = (speedMps, decelMps2 = 8.75) => speedMps ** 2 / (2 * decelMps2);

describe("with the car's own state, the gap for Brake", () => {
  it("is that of the fixed threshold while it leaves room to stop, with 0.3 m more for a Warn", () => {
    expect(arriveAt(50, -6, { ego: cruising(6) })).toMatchObject({
      brakeTtcS: 1.4,
      warnTtcS: expect.closeTo(2.55),
    });
  });

  it("is the delay, the stop and 3.5 m at speed, with Warn 1.1 s before it", () => {
    const brakeM = 0.6 * 32 + stopM(32) + 3.5;
    const at = (rangeM) => arriveAt(rangeM, -32, { ego: cruising(32) }).decision;
    const gapsM = [brakeM + 35.3, brakeM + 35.1, brakeM + 0.1, brakeM - 0.1];
    expect(gapsM.map(at)).toEqual(["NoAction", "Warn", "Warn", "Brake"]);
  });

  it("leaves less of a gap at a low speed", () => {
    expect(gapsFor(12, cruising(12)).brakeM).toBeCloseTo(7.2 + stopM(12) + 0.16 * 12, 6);
  });

  it("takes the car to be as fast as an oncoming object closes", () => {
    expect(gapsFor(40, cruising(32)).brakeM).toBeCloseTo(24 + stopM(40) + 3.5, 6);
  });

  it("allows for a steady lead starting to brake, at 2.4 m/s² in a fast approach", () => {
    expect(gapsFor(16, cruising(40)).brakeM).toBeCloseTo(10.032 + stopM(17.44, 6.35) + 3.5, 6);
  });

  it("does not count a stated age twice", () => {
    const brakeM = (ageS) => gapsFor(32, cruising(32), 0, { ageS }).brakeM;
    expect([0.05, 0.2].map((ageS) => brakeM(0) - brakeM(ageS))).toEqual([
      expect.closeTo(1.6),
      expect.closeTo(3.2),
    ]);
  });

  it("does not grow for an object that is not closing, even one that brakes", () => {
    const told = arriveAt(50, 0.1, { ego: cruising(30), accelMps2: -4 });
    expect(told).toMatchObject({ brakeTtcS: 1.4, warnTtcS: 2.5 });
  });

  it("grows for a lead that brakes, and the gap for Warn by more", () => {
    const unseenMps2 = 2.4 / 4;
    const { brakeM, warnM } = gapsFor(6.5, cruising(20), -5);
    // The estimate's SD is 0.76 m/s².
    expect(brakeM).toBeCloseTo(12 + stopM(20) + 3.2 - stopM(13.5, 5 + unseenMps2 + 0.35 * 0.76), 1);
    expect(warnM).toBeCloseTo(1.7 * 20 + stopM(20) + 3.2 - stopM(13.5, 5 + unseenMps2), 1);
  });

  it("counts a lead as braking only above 1.6 m/s²", () => {
    const brakeM = (accelMps2) => gapsFor(9, cruising(40), accelMps2).brakeM;
    expect(brakeM(-1.58)).toBeCloseTo(brakeM(0), 0);
    expect(brakeM(-2.4)).toBeGreaterThan(brakeM(0) + 3);
  });

  it("gives credit for braking that the car is already doing, and none for speeding up", () => {
    const brakeM = (accelMps2) => {
      const ego = (cycle) => ({ speedMps: 32 + (accelMps2 * (cycle - 60)) / 20, accelMps2 });
      return gapsFor(32, ego, -accelMps2).brakeM;
    };
    expect(brakeM(-5)).toBeCloseTo(18.3 + stopM(29) + 3.5, 6);
    expect(brakeM(2)).toBeCloseTo(19.2 + stopM(32) + 3.5, 6);
  });
});

describe("the Warn comes first", () => {
  /** A stopped car that is first seen so many cycles before the room to stop runs out. */
  const seenAt = (cyclesBefore, speedMps = 20) => {
    const roomM = 0.6 * speedMps + stopM(speedMps) + Math.min(3.5, 0.16 * speedMps);
    const object = moving(roomM - 0.01, -speedMps, cyclesBefore + 2);
    return drive(30, (cycle) => both(object(cycle)), { ego: cruising(speedMps) }).slice(2);
  };

  it.each([
    [0, 1],
    [7, 7],
    [8, 12],
    [14, 16],
    [17, 17],
  ])(
    "with %s cycles in hand, for %s: it may use the reserve to finish its second half",
    (inHand, cycles) => {
      expect(firstCycleOf("Brake", seenAt(inHand))).toBe(cycles);
    },
  );

  it("and says so", () => {
    expect(seenAt(0)[0].reason).toBe("Brake is due, and there is room to let the Warn come first");
  });

  it("but not when the object shows under the hard threshold", () => {
    expect(seenAt(0, 8)[0].decision).toBe("Brake");
  });
});

describe("a driver who is braking at 3 m/s²", () => {
  const endingAt = (leftM) => {
    const ego = (cycle) => ({ speedMps: 3 - (3 * (cycle - 60)) / 20, accelMps2: -3 });
    return arriveAt(1.5 + leftM, -3, { ego, accelMps2: 3 });
  };

  it("is left to it under the hard threshold, if that is enough", () => {
    expect(endingAt(1.5)).toMatchObject({
      decision: "Warn",
      reason: "the car is already braking enough",
      track: { ttcS: expect.closeTo(1) },
    });
  });

  it("is not given as the reason above that threshold", () => {
    expect(endingAt(4).reason).toContain("soft threshold");
  });

  it("is overruled if it is not", () => {
    expect(endingAt(0.4).decision).toBe("Brake");
  });

  it("is overruled when the room to stop runs out, and that is the reason given", () => {
    const ego = (cycle) => ({ speedMps: 8 - (9 * (cycle - 60)) / 20, accelMps2: -9 });
    const settings = { stoppingDecelMps2: 1 };
    expect(arriveAt(6, -8, { ego, accelMps2: 9, settings }).reason).toContain("hard threshold");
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
    [0, 0.99, "NoAction"],
    [0, 1.01, "Brake"],
    [0.1, 0.5, "NoAction"],
    [0.35, 0.9, "Brake"],
    [0.55, 0.55, "Brake"],
    [0.55, -0.25, "NoAction"],
    [1, 0.25, "NoAction"],
  ])("at %s m/s, closing at %s m/s, gets %s", (speedMps, closingMps, decision) => {
    expect(arriveAt(0.4, -closingMps, { ego: cruising(speedMps) }).decision).toBe(decision);
  });
});

describe("a car that is braking", () => {
  /** With a hard threshold so high that Brake comes at once. */
  const lastBrakeWith = (ego, lead) =>
    lastCycleOf(
      "Brake",
      drive(60, (cycle) => both(lead(cycle)), {
        ego,
        settings: { brakeTtcS: 6, warnTtcS: 7 },
      }),
    );

  // From 15 m/s at 4 m/s², behind a lead that keeps 5 m/s: the speeds match at 2.5 s, 0.5 m apart.
  it("gets one unbroken Brake, until the speeds match", () => {
    const slowing = (cycle) => ({ speedMps: 15 - cycle / 5, accelMps2: -4 });
    const told = drive(70, (cycle) => both(moving(13, -10, 0, 4)(cycle)), { ego: slowing });
    const held = told.slice(firstCycleOf("Brake", told), lastCycleOf("Brake", told) + 1);
    expect(held.map(({ decision }) => decision)).toEqual(Array(51).fill("Brake"));
  });

  it("keeps Brake until it can shed the rest of the closing speed, though the gap is wide", () => {
    // Closing falls to 0.4 s of braking, 3.6 m/s, in cycle 37. TTC is far above 5 s by then.
    const ego = (cycle) => ({ speedMps: 40 - 0.45 * cycle, accelMps2: cycle < 3 ? 0 : -9 });
    expect(lastBrakeWith(ego, moving(100, -20, 0, 9))).toBe(40);
  });

  it("does not wait for that when the car is only braking gently", () => {
    const ego = (cycle) => ({ speedMps: 40 - 0.2 * cycle, accelMps2: cycle < 3 ? 0 : -4 });
    expect(lastBrakeWith(ego, moving(110, -20, 0, 4))).toBeLessThan(20);
  });

  // Both cars slow, the car 6 m/s² harder, so the gap opens from cycle 20 on.
  const behindBrakingLead = (leadDecelMps2, speedAt = () => 20) =>
    drive(60, (cycle) => both(moving(4, -6, 0, 6)(cycle)), {
      ego: (cycle) => ({ speedMps: speedAt(cycle), accelMps2: -6 - leadDecelMps2 }),
    });

  it("keeps Brake while the lead is still braking, though the gap opens", () => {
    expect(lastCycleOf("Brake", behindBrakingLead(1.6))).toBe(59);
    expect(lastCycleOf("Brake", behindBrakingLead(1))).toBeOneOf([22, 23, 24]);
  });

  it("lets go once it has stopped, whatever the lead seems to do", () => {
    const told = behindBrakingLead(3, (cycle) => Math.max(0, 20 - cycle / 2));
    expect(lastCycleOf("Brake", told)).toBe(43);
  });
});
