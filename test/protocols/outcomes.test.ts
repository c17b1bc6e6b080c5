import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { builtIn } from "../../src/lib/arbiters/built-in.js";
import { benchFor } from "../../src/lib/evaluate/bench.js";
import { runTrials } from "../../src/lib/evaluate/runs/run.js";
import { PROTOCOLS, scenarioNamed } from "../../src/lib/protocols/catalogue.js";
import { protocolResult } from "../../src/lib/protocols/protocol-result.js";
import { protocolSuite } from "../../src/lib/protocols/protocol-suite.js";
import { runOf, scored } from "../evaluate/simulate.js";
import { EURO_NCAP_2026 } from "../../src/lib/protocols/euro-ncap.js";
import { brakingLeadEncounter, steadyLeadEncounter } from "../../src/lib/sim/scenarios/rear-end.js";
import { NOISELESS } from "../../src/lib/sim/sensors/settings.js";

const guardian = benchFor(builtIn("guardian"));
const resultOf = (protocol, bench, trials) => {
  const suite = protocolSuite(protocol);
  return protocolResult(suite, scored(suite, bench, trials));
};
const real = (min, max) =>
  fc.integer({ min: 0, max: 1000 }).map((n) => min + ((max - min) * n) / 1000);
const braking = (speedKph, gapM, decelMps2) =>
  fc.record({ speedKph, gapM, decelMps2 }).map(brakingLeadEncounter);

describe("guardian", () => {
  it.each(PROTOCOLS.filter(({ isOfPeople }) => !isOfPeople))(
    "passes every cell of $name, warning 0.8 s ahead of Brake for a steady lead",
    (protocol) => {
      const { cells: results, passed, partial } = resultOf(protocol, guardian, 9);
      expect([passed, partial]).toEqual([true, false]);
      expect(results.filter(({ passed, trials }) => !passed || trials !== 9)).toEqual([]);
      const steady = results.filter(({ test }) => /stopped|slower|moving/i.test(test));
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
        expect(runOf(encounter, guardian, {}, seed).finish).toBeOneOf(["stopped", "clear"]);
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
  const { cells } = resultOf(EURO_NCAP_2026, benchFor(builtIn("silent")), 1);
  expect(cells.find(({ scenario }) => scenario.endsWith("/ccrm-30-20"))).toMatchObject({
    worstImpactKph: 10,
    colour: "brown",
  });
});

describe("the fixed thresholds", () => {
  const fixed = benchFor(builtIn("fixed-ttc"), { sensors: NOISELESS });

  it("stop for a stopped lead at 50 km/h, but not at 80", () => {
    const hits = [50, 80].map(
      (kph) => runOf(steadyLeadEncounter(kph, 0, 4), fixed).finish === "contact",
    );
    expect(hits).toEqual([false, true]);
  });

  it("hit in the hardest CCRb cell", () => {
    expect(runOf(scenarioNamed("closed-ccrb-12m-6").encounter, fixed).finish).toBe("contact");
  });
});
