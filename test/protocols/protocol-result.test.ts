import { describe, expect, it } from "vitest";
import { SuiteTally } from "../../src/lib/evaluate/verdicts/suite-tally.js";
import { protocolResult } from "../../src/lib/protocols/protocol-result.js";
import { protocolSuite } from "../../src/lib/protocols/protocol-suite.js";
import { UN_R152 } from "../../src/lib/protocols/un-r152.js";
import { describeOutcome } from "../../src/lib/report/protocol-report.js";
import { benchNamed, scored } from "../evaluate/simulate.js";
import { EURO_NCAP_2026 } from "../../src/lib/protocols/euro-ncap.js";
import { FMVSS_127 } from "../../src/lib/protocols/fmvss.js";
import { runsOf, some } from "../evaluate/made-up-runs.js";

const STOP = {
  impactKph: 0,
  leastGapM: 3,
  warnLeadS: 1,
  emergencyLeadS: 1,
  peakDecelMps2: 9,
  tooClose: 0,
  needlessAlerts: 0,
  overSpeed: 0,
};
const hit = (impactKph) => ({ finish: "contact", impactKph, leastGapM: 0 });

function wholeResultOf(protocol, id, changes) {
  const suite = protocolSuite(protocol);
  const runs = runsOf(
    `${protocol.name}/${id}`,
    changes.map((change) => ({ ...STOP, ...change })),
  );
  return protocolResult(suite, new SuiteTally(suite).add(runs));
}

const resultOf = (...given) => wholeResultOf(...given).cells[0];

const ccrs = (...changes) => resultOf(EURO_NCAP_2026, "ccrs-60", changes);

describe("a cell", () => {
  it("fails on one contact in a thousand", () => {
    expect(ccrs(...Array(999).fill({}), hit(1))).toMatchObject({
      passed: false,
      trials: 1000,
      contacts: 1,
      failingSeeds: [999],
      contactInterval: { upper: expect.closeTo(0.00564, 5) },
    });
  });

  it("takes its colour from the worst impact", () => {
    expect(ccrs(hit(5), hit(15), {})).toMatchObject({
      worstImpactKph: 15,
      colour: "orange",
      leastGapM: 0,
    });
  });

  it("fails on a timeout, which is not a contact", () => {
    expect(ccrs({}, { finish: "timeout" })).toMatchObject({
      passed: false,
      contacts: 0,
      timeouts: 1,
    });
  });

  it("reports proximity and the sustained rules by run, and fails on none of them", () => {
    expect(
      ccrs({ tooClose: 2, leastGapM: 0.2 }, { needlessAlerts: 3, overSpeed: 1 }, { overSpeed: 1 }),
    ).toMatchObject({
      passed: true,
      colour: "green",
      leastGapM: 0.2,
      tooCloseRuns: 1,
      needlessAlertRuns: 1,
      overSpeedRuns: 2,
    });
  });

  it("passes a stop by the driver alone, and counts it apart", () => {
    const driverOnly = { brakeOnsets: 0, warnLeadS: null };
    expect(ccrs(driverOnly, {}, { warnLeadS: 0 })).toMatchObject({
      passed: true,
      driverOnlyStops: 1,
      unwarnedBrakes: 1,
      medianWarnLeadS: 0.5,
      medianWarnTtcS: 2.5,
    });
    expect(ccrs({ ...driverOnly, ...hit(9) }).driverOnlyStops).toBe(0);
  });

  it("in the warning sweep passes with contact, but not without a warning", () => {
    const sweep = (change) => resultOf(FMVSS_127, "stopped-145-warning", [change]);
    expect(sweep(hit(40))).toMatchObject({
      passed: true,
      contacts: 1,
      warningOnly: true,
      colour: null,
    });
    expect(sweep({ ...hit(40), warnedS: 0 }).passed).toBe(false);
    expect(describeOutcome(sweep(hit(40)))).toBe("pass, with contact");
  });

  it("of FMVSS 127 fails on a Brake with no Warn in an earlier cycle", () => {
    const passes = (warnedS) => resultOf(FMVSS_127, "stopped-80", [{ warnedS }]).passed;
    expect([0.05, 0].map(passes)).toEqual([true, false]);
  });

  it("gives its margins, and the seed of its worst run", () => {
    expect(ccrs({ marginS: 0.5 }, { marginS: 0.1, leastGapM: 1 }, { marginS: 0.3 })).toMatchObject({
      leastMarginS: 0.1,
      medianMarginS: 0.3,
      worstSeed: 1,
    });
    expect(ccrs(hit(5), {}, hit(15)).worstSeed).toBe(2);
  });

  it("keeps its colour when its Brakes are early, but over 5% of them fail the protocol", () => {
    const early = (count) =>
      wholeResultOf(EURO_NCAP_2026, "ccrs-60", some(count, 100, { earlyBrake: true }));
    expect([early(5), early(6)]).toMatchObject([
      { passed: true },
      { passed: false, cells: [{ passed: true, colour: "green", earlyBrakeRuns: 6 }] },
    ]);
  });
});

describe("UN R152", () => {
  it.each([
    ["stopped-42", hit(0.1), false],
    ["stopped-45", hit(15), true],
    ["stopped-60", hit(35.1), false],
    ["moving-60", hit(0.1), false],
    ["stopped-20", { emergencyLeadS: 0.8 }, true],
    ["stopped-20", { emergencyLeadS: 0.75 }, false],
    ["stopped-20", { emergencyLeadS: null }, false],
    ["stopped-60", { finish: "timeout" }, false],
  ])("in %s, with %j, passes: %s", (id, change, passed) => {
    expect(resultOf(UN_R152, id, [change]).passed).toBe(passed);
  });

  it("lets 10% of all runs fail, while each cell still shows its own", () => {
    const failing = (count) => wholeResultOf(UN_R152, "stopped-20", some(count, 100, hit(9)));
    expect([failing(10), failing(11)]).toMatchObject([
      { passed: true, cells: [{ passed: false, failures: 10 }] },
      { passed: false },
    ]);
  });
});

it("the false-activation tests are not applicable without allLanes, and the result is partial", () => {
  const suite = protocolSuite(FMVSS_127);
  const { partial, cells, notApplicable } = protocolResult(
    suite,
    scored(suite, benchNamed("silent"), 1),
  );
  expect([partial, cells.length]).toEqual([true, 85]);
  expect(notApplicable.map(({ scenario }) => scenario)).toEqual([
    "fmvss-127/steel-plate",
    "fmvss-127/pass-through",
  ]);
});
