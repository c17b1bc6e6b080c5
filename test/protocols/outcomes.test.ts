import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { builtIn } from "../../src/lib/arbiters/built-in.js";
import { benchFor } from "../../src/lib/evaluate/bench.js";
import { runClosedLoop, runTrials } from "../../src/lib/evaluate/run.js";
import { PROTOCOLS, scenarioNamed } from "../../src/lib/protocols/catalogue.js";
import { ProtocolTally } from "../../src/lib/protocols/protocol-result.js";
import { EURO_NCAP_2026 } from "../../src/lib/protocols/euro-ncap.js";
import { brakingLeadEncounter, steadyLeadEncounter } from "../../src/lib/sim/rear-end.js";
import { NOISELESS } from "../../src/lib/sim/sensor-settings.js";

const guardian = benchFor(builtIn("guardian"));
const runOf = (encounter, seed, bench) =>
  runClosedLoop({ loop: "closed", name: "test", encounter }, seed, bench).run;
const real = (min, max) =>
  fc.integer({ min: 0, max: 1000 }).map((n) => min + ((max - min) * n) / 1000);
const braking = (speedKph, gapM, decelMps2) =>
  fc.record({ speedKph, gapM, decelMps2 }).map(brakingLeadEncounter);

describe("guardian", () => {
  it.each(PROTOCOLS)(
    "passes every cell of $name, warning 0.8 s ahead of Brake for a steady lead",
    (protocol) => {
      const tally = new ProtocolTally(protocol);
      for (const trials of tally.plan(1, 9)) tally.add(runTrials(trials, guardian));
      const results = tally.results();
      expect(results.filter(({ passed, trials }) => !passed || trials !== 9)).toEqual([]);
      const steady = results.filter(({ test }) => /stopped|slower/i.test(test));
      expect(steady.length).toBeGreaterThan(18);
      expect(steady.filter(({ medianWarnLeadS }) => (medianWarnLeadS ?? Infinity) < 0.8)).toEqual(
        [],
      );
    },
  );

  it.each([
    ["a stopped lead, up to 100 km/h", real(10, 100).map((kph) => steadyLeadEncounter(kph, 0, 4))],
    ["a lead at 20 km/h", real(30, 100).map((kph) => steadyLeadEncounter(kph, 20, 4))],
    ["a lead 60 km/h slower", real(80, 130).map((kph) => steadyLeadEncounter(kph, kph - 60, 4))],
    ["the CCRb leads of v4.3.1", braking(fc.constant(50), real(12, 40), real(2, 6))],
    [
      "the CCRb leads of 2026",
      real(30, 130).map((speedKph) =>
        brakingLeadEncounter({ speedKph, gapM: speedKph / 3.6, decelMps2: 4 }),
      ),
    ],
    ["the decelerating leads of FMVSS 127", braking(real(50, 80), real(12, 40), real(2.94, 4.9))],
  ])("with no driver avoids %s, at random points", (_, encounters) => {
    fc.assert(
      fc.property(encounters, fc.nat(), (encounter, seed) => {
        expect(runOf(encounter, seed, guardian).finish).toBeOneOf(["stopped", "clear"]);
      }),
      { seed: 127, numRuns: 60 },
    );
  });

  it.each(["closed-stopped-80", "closed-slower-110-50", "closed-ccrb-12m-6", "closed-ccrb-40m-6"])(
    "brakes once in %s and then lets go, in at least 98% of runs",
    (name) => {
      const runs = runTrials({ scenario: scenarioNamed(name), firstSeed: 1, count: 100 }, guardian);
      const untidy = runs.filter((run) => run.brakeOnsets !== 1 || run.releaseDelayS === Infinity);
      expect(untidy.length, `seeds ${untidy.map(({ seed }) => seed)}`).toBeLessThanOrEqual(2);
    },
  );
});

it("an impact at exactly a colour's upper edge keeps that colour", () => {
  const tally = new ProtocolTally(EURO_NCAP_2026);
  const scenario = scenarioNamed("euro-ncap-2026/ccrm-30-20");
  tally.add(runTrials({ scenario, firstSeed: 1, count: 1 }, benchFor(builtIn("silent"))));
  expect(tally.results().find(({ trials }) => trials > 0)).toMatchObject({
    worstImpactKph: 10,
    colour: "brown",
  });
});

describe("the fixed thresholds", () => {
  const fixed = benchFor(builtIn("fixed-ttc"), { sensors: NOISELESS });

  it("stop for a stopped lead at 50 km/h, but not at 80", () => {
    const hits = [50, 80].map(
      (kph) => runOf(steadyLeadEncounter(kph, 0, 4), 1, fixed).finish === "contact",
    );
    expect(hits).toEqual([false, true]);
  });

  it("hit in the hardest CCRb cell", () => {
    expect(runClosedLoop(scenarioNamed("closed-ccrb-12m-6"), 1, fixed).run.finish).toBe("contact");
  });
});
