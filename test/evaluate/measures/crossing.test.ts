// The measures for one who crosses, against a whole run for a Brake from every cycle.
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { CHILD, crosses, emerges, WALKER } from "../../../src/lib/sim/scenarios/people.js";
import { steadyLeadEncounter } from "../../../src/lib/sim/scenarios/rear-end.js";
import { NOISELESS } from "../../../src/lib/sim/sensors/settings.js";
import { times } from "../../guardian/drive.js";
import { playing, runOf } from "../simulate.js";

const braking = (encounter, from) =>
  runOf(encounter, playing(from, { sensors: NOISELESS }, { allLanes: true }), { preset: "road" });

/** The run for a Brake held from each cycle, as far as any contact. */
const everyBrake = (encounter) => times(150, (cycle) => braking(encounter, { [cycle]: "Brake" }));
const works = ({ finish }) => finish !== "contact";

/** At one speed from the start, so that the projection is the truth. */
const steady = (speedKph, crossingKph, aheadS, person = "adult") =>
  crosses(speedKph, { person, crossingKph, fromM: 3 * crossingKph, runUpM: 0, side: -1, aheadS });

const tenths = (min, max) =>
  fc.integer({ min: 10 * min, max: 10 * max }).map((n) => n / 10 + 0.003);
const anyCrosser = fc
  .tuple(tenths(10, 140), tenths(3, 25), tenths(-1.2, 0.8), fc.constantFrom("adult", "cyclist"))
  .map((values) => steady(...values));
const isHit = (encounter) => braking(encounter, {}).finish === "contact";

describe("the last chance and the margin", () => {
  function expectBruteForce(encounter) {
    const runs = everyBrake(encounter);
    const last = runs.findLastIndex(works);
    expect(runs[0].lastChanceS).toBe(last < 0 ? null : last / 20);
    if (last >= 5) expect([runs[last - 5].marginS, runs[last].marginS]).toEqual([0.25, 0]);
    return runs;
  }

  it("are those of brute force, for anyone who would be hit", () => {
    fc.assert(
      fc.property(anyCrosser.filter(isHit), (one) => void expectBruteForce(one)),
      { seed: 20, numRuns: 25 },
    );
  });

  it("are later for one who is nearly across, where braking a little is enough", () => {
    // By hand: the cyclist is clear at 6.068 s, so a car at 15 m/s has to lose 1.01 m. That takes 0.2 s of
    // dead time, 0.36 s of ramp (0.19 m) and 0.28 s of full braking: from 5.22 s.
    const runs = expectBruteForce(steady(54, 18, 0.303, "cyclist"));
    expect(runs[0].lastChanceS).toBe(5.2);
    expect(braking(steadyLeadEncounter(54, 0, 6), {}).lastChanceS).toBe(4.75);
  });

  it("are not fooled by a late Brake that only changes which side is hit", () => {
    const runs = expectBruteForce(steady(30, 5, -1.1));
    const sides = runs.map(({ contactSide }) => contactSide);
    expect([...new Set(sides)]).toEqual([null, "front", "right"]);
  });

  it("count one who walks into the car once it has stopped", () => {
    const runs = expectBruteForce(steady(18, 5, -1.6));
    expect(runs.find((run) => !works(run))).toMatchObject({
      contactSide: "right",
      contactEgoKph: 0,
    });
  });

  it("are found where the Brakes that work are not in one stretch", () => {
    // A slowed car meets a second cyclist, who crosses nearer and would have passed behind it.
    const encounters = [4, 6, 8, 10, 12].flatMap((nearerM) =>
      [-0.7, -1, -1.4].map((aheadS) => {
        const [first, [second]] = [
          steady(54, 18, 0.2, "cyclist"),
          steady(54, 18, aheadS, "cyclist").objects,
        ];
        return {
          ...first,
          objects: [...first.objects, { ...second, name: "second", gapM: second.gapM - nearerM }],
        };
      }),
    );
    const stretches = encounters
      .map(expectBruteForce)
      .map((runs) => runs.filter((run, i) => works(run) && !works(runs[i + 1])).length);
    expect(Math.max(...stretches)).toBe(2);
  });

  it("are null for one who is missed either way", () => {
    for (const aheadS of [1, -1.5])
      expect(braking(steady(54, 5, aheadS), {})).toMatchObject({
        lastChanceS: null,
        avoidable: null,
      });
  });
});

it("a Brake is early just when contact is over 2.5 s off and one 1.5 s later works", () => {
  fc.assert(
    fc.property(anyCrosser.filter(isHit), (encounter) => {
      const runs = everyBrake(encounter);
      // A car that never brakes has its contact in the cycle from which a Brake no longer counts.
      const contactCycle = runs.findIndex(({ firstBrakeTtcS }) => firstBrakeTtcS === null);
      const judged = times(contactCycle, (cycle) => cycle).filter(
        (cycle) => Math.abs(contactCycle - cycle - 50.5) > 1,
      );
      expect(judged.filter((cycle) => runs[cycle].earlyBrake)).toEqual(
        judged.filter((cycle) => contactCycle - cycle > 50 && works(runs[cycle + 30])),
      );
    }),
    { seed: 21, numRuns: 25 },
  );
});

it("a Brake for one who will be across in time is early, though they pass the lane's middle", () => {
  expect(braking(steady(54, 5, 1.5), { 80: "Brake" }).earlyBrake).toBe(true);
});

describe("a contact", () => {
  it("is avoidable just when the child is in view 0.5 s before the last Brake that works", () => {
    const outcomes = [20, 35, 40, 50, 55].map((kph) => {
      const encounter = emerges(kph, { ...CHILD, side: 1 });
      let seenCycle;
      const watch = { create: () => ({ allLanes: true, step }) };
      let cycle = -1;
      function step(reports) {
        cycle++;
        if (reports.some(({ objectId }) => objectId === 3)) seenCycle ??= cycle;
        return "NoAction";
      }
      const { avoidable, cause } = runOf(
        encounter,
        { arbiter: watch, sensors: NOISELESS },
        { preset: "road" },
      );
      expect(avoidable).toBe(everyBrake(encounter).findLastIndex(works) - seenCycle >= 10);
      return cause;
    });
    // At 40 and 50 km/h it is too late to blame, but a quick arbiter stops.
    expect(outcomes).toEqual(["late", "late", "late", "late", "hidden"]);
  });

  it.each([
    ["out-of-view", "a fast cyclist and a slow car", steady(10, 20, 0, "cyclist")],
    ["out-of-view", "a car too fast for the reach", steady(145, 5, 0)],
    [
      "sudden",
      "a dash from the kerb",
      crosses(60, { ...WALKER, crossingKph: 10, fromM: 2, side: 1 }),
    ],
    ["late", "a walker in plain view", steady(40, 5, 0)],
  ])("has the cause %s, with %s", (cause, _, encounter) => {
    expect(braking(encounter, {})).toMatchObject({ cause, avoidable: cause === "late" });
  });
});
