import { describe, expect, it } from "vitest";
import { ProtocolTally } from "../../src/lib/protocols/protocol-result.js";
import { EURO_NCAP_2026 } from "../../src/lib/protocols/euro-ncap.js";
import { FMVSS_127 } from "../../src/lib/protocols/fmvss.js";
import { runsOf } from "../evaluate/runs.js";

const STOP = {
  impactKph: 0,
  leastGapM: 3,
  warnLeadS: 1,
  tooClose: 0,
  needlessAlerts: 0,
  overSpeed: 0,
};
const hit = (impactKph) => ({ finish: "contact", impactKph, leastGapM: 0 });

function resultOf(protocol, id, changes) {
  const name = `${protocol.name}/${id}`;
  const tally = new ProtocolTally(protocol);
  tally.add(
    runsOf(
      name,
      changes.map((change) => ({ ...STOP, ...change })),
    ),
  );
  return tally.results().find(({ scenario }) => scenario === name);
}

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
    expect(sweep({ ...hit(40), firstWarnTtcS: null }).passed).toBe(false);
  });
});
