import { describe, expect, it } from "vitest";
import { createGuardian } from "../../src/lib/guardian/index.js";
import {
  both,
  firstCycleOf,
  lastCycleOf,
  withoutLookAhead,
  moving,
  radar,
  times,
} from "./drive.js";

const { arriveAt, drive } = withoutLookAhead;

describe("the thresholds", () => {
  it.each([
    [2.501, "NoAction"],
    [2.499, "Warn"],
    [1.401, "Warn"],
    [1.399, "Brake"],
    [0, "Brake"],
  ])("turn a TTC of %s s into %s at any closing speed", (ttcS, decision) => {
    for (const speed of [0.5, 3, 10, 40]) {
      expect(arriveAt(ttcS * speed, -speed).decision).toBe(decision);
    }
  });

  it("are not crossed by a TTC that only equals them", () => {
    expect(arriveAt(50, -20)).toMatchObject({ decision: "NoAction", track: { ttcS: 2.5 } });
    expect(arriveAt(28, -20)).toMatchObject({ decision: "Warn", track: { ttcS: 1.4 } });
  });

  it("follow the settings", () => {
    const settings = { warnTtcS: 4, brakeTtcS: 2 };
    const decisions = [40.1, 39.9, 20.1, 19.9].map((m) => arriveAt(m, -10, { settings }).decision);
    expect(decisions).toEqual(["NoAction", "Warn", "Warn", "Brake"]);
  });

  it.each([1, 5, 15, 40])("are by default never late, nor over 0.2 s early, at %s m/s", (speed) => {
    const guardian = createGuardian();
    // True TTC is under 2.5 s from cycle 50, and under 1.4 s from cycle 72.
    const object = moving(4.999 * speed, -speed);
    const decisions = times(90, (cycle) => guardian.step(both(object(cycle))));
    expect(decisions.indexOf("Warn")).toBeOneOf([46, 47, 48, 49, 50]);
    expect(decisions.indexOf("Brake")).toBeOneOf([68, 69, 70, 71, 72]);
  });

  it("ignore closing that is too slow to tell from noise", () => {
    expect(arriveAt(0.2, -0.3).decision).toBe("NoAction");
    expect(arriveAt(0.2, -0.31).decision).toBe("Brake");
  });
});

describe("looking ahead", () => {
  const settings = { lookAheadS: 0.2 };

  it("takes its time off the TTC of a steady approach, down to 0", () => {
    expect(arriveAt(30, -10, { settings }).track.ttcS).toBeCloseTo(2.8, 6);
    expect(arriveAt(1, -10, { settings }).track.ttcS).toBe(0);
  });

  it("allows for a lead that is braking", () => {
    const { track } = arriveAt(52, -10, { settings, accelMps2: -2 });
    expect(track.ttcS).toBeCloseTo(50 / 10.4, 2);
  });

  it("allows for a car that is braking", () => {
    const ego = (cycle) => ({ speedMps: 30 - cycle / 10, accelMps2: -2 });
    const { track } = arriveAt(52, -10, { settings, ego, accelMps2: 2 });
    expect(track.ttcS).toBeCloseTo(50 / 9.6, 6);
  });
});

describe("hysteresis", () => {
  // True TTC grows steadily from 1.2 s, by 0.5 s each second.
  const easing = (cycle) => {
    const ttcS = 1.2 + cycle / 40;
    const rangeM = 12 * (1.2 / ttcS) ** 2;
    return [rangeM, -rangeM / ttcS];
  };

  it.each([
    ["Brake", 2.0],
    ["Warn", 3.1],
  ])("lets %s go in the fifth cycle of a TTC above %s s", (decision, releaseS) => {
    const told = drive(100, (cycle) => both(easing(cycle)), { settings: { accelDriftMps2: 8 } });
    const calmFrom = told.findIndex(({ track }) => track?.ttcS >= releaseS);
    expect(lastCycleOf(decision, told)).toBe(calmFrom + 3);
    expect(told[calmFrom + 4].decision).toBe(decision === "Brake" ? "Warn" : "NoAction");
  });

  // At a standstill this slow an approach is no threat, so the car's speed switches calm on and off.
  const creep = (pattern) =>
    drive(pattern.length, (cycle) => both(moving(1.15, -0.5)(cycle)), {
      ego: (cycle) => ({ speedMps: pattern[cycle] === "." ? 0 : 0.5, accelMps2: 0 }),
    });

  it("starts counting calm cycles afresh after one that is not calm", () => {
    const told = creep("!!!....!....!......");
    expect([firstCycleOf("Warn", told), lastCycleOf("Warn", told)]).toEqual([2, 16]);
  });

  it("starts counting afresh after a cycle that only the margin holds", () => {
    // From cycle 50 the TTC is calm by the fixed margin, but with ego state Brake holds to 5 s.
    const pattern = "!".repeat(50) + "....!....!......";
    const told = drive(pattern.length, (cycle) => both(easing(cycle)), {
      ego: (cycle) => (pattern[cycle] === "!" ? { speedMps: 10, accelMps2: 0 } : undefined),
      settings: { accelDriftMps2: 8 },
    });
    expect(lastCycleOf("Brake", told)).toBe(pattern.lastIndexOf("!") + 4);
  });

  it("keeps a held Brake when a second report of the object comes too", () => {
    const settings = { accelDriftMps2: 8 };
    const echo = ([rangeM, rateMps]) => radar([rangeM + 0.9, rateMps]);
    const told = drive(26, (cycle) => [...both(easing(cycle)), ...echo(easing(cycle))], {
      settings,
    });
    expect(told.at(-1).track.ttcS).toBeGreaterThan(1.4);
    expect(told.at(-1).decision).toBe("Brake");
  });

  it("raises no alert in a cycle when no sensor says that the object is closing", () => {
    // A filter that all but ignores rates keeps its estimate through the two odd ones.
    const settings = { radarRateSdMps: 20, cameraRateSdMps: 20 };
    const object = moving(24.9, -10, 40);
    const reportsAt = (cycle) =>
      both([object(cycle)[0], cycle === 40 || cycle === 41 ? 0 : object(cycle)[1]]);
    const told = drive(46, reportsAt, { settings });
    expect(told[41].track.ttcS).toBeLessThan(2.5);
    expect(told[41].reason).toBe("no sensor says in this cycle that it is closing");
    expect(firstCycleOf("Warn", told)).toBe(42);
  });
});

describe("among several objects", () => {
  const decide = (...objects) =>
    drive(11, (cycle) => objects.flatMap((object) => both(object(cycle)))).at(-1);

  it("the most severe decides, whether its track is the older or the newer", () => {
    const [urgent, mild] = [moving(40, -30, 10), moving(10, -5, 10)];
    const late = (object) => (cycle) => (cycle < 3 ? [900, 0] : object(cycle));
    for (const told of [decide(urgent, late(mild)), decide(late(urgent), mild)]) {
      expect(told).toMatchObject({ decision: "Brake", track: { rangeM: expect.closeTo(40) } });
    }
  });

  it("a Brake for room to stop outranks a Warn whose contact is sooner", () => {
    const [stopped, slower] = [moving(76, -32, 10), moving(10, -5, 10)];
    const told = drive(11, (cycle) => [...both(stopped(cycle)), ...both(slower(cycle))], {
      ego: { speedMps: 32, accelMps2: 0 },
    });
    expect(told.at(-1)).toMatchObject({
      decision: "Brake",
      track: { ttcS: expect.closeTo(2.375) },
    });
  });

  it("the soonest contact is the one explained, whether its track is the older or the newer", () => {
    const [sooner, later] = [moving(90, -30, 10), moving(20, -5, 10)];
    const late = (object) => (cycle) => (cycle < 3 ? [900, 0] : object(cycle));
    expect(decide(sooner, late(later)).track.ttcS).toBeCloseTo(3);
    expect(decide(late(sooner), later).track.ttcS).toBeCloseTo(3);
  });

  it("the oldest is the one explained when none is closing", () => {
    expect(decide(moving(20, 2), moving(60, 2)).track.id).toBe(1);
  });
});
