import { describe, expect, it } from "vitest";
import { defectOf, Reading } from "../../src/lib/guardian/check/reading.js";
import { resolveGuardianSettings } from "../../src/lib/guardian/settings.js";
import { both, confirmedAt, drive, moving, radar, times, tracksAfter } from "./drive.js";

const [GOOD] = radar([10, -10]);
const threat = moving(12, -10);

const MALFORMED = [
  [null, "not a report"],
  [undefined, "not a report"],
  [7, "not a report"],
  ...["lidar", "Radar", undefined].map((sensor) => [{ ...GOOD, sensor }, "sensor"]),
  ...[-0.001, 10_000.001, NaN, Infinity, "10", null].map((rangeM) => [
    { ...GOOD, rangeM },
    "range",
  ]),
  ...[-1000.001, 1000.001, NaN, -Infinity].map((rangeRateMps) => [
    { ...GOOD, rangeRateMps },
    "rate",
  ]),
  ...[-0.001, 1.001, NaN, true].map((confidence) => [{ ...GOOD, confidence }, "confidence"]),
];

describe("a malformed report", () => {
  it.each(MALFORMED)("such as %j is dropped and counted (%s)", (report, defect) => {
    expect(defectOf(report)).toContain(defect);
    expect(drive(12, () => [report]).at(-1)).toMatchObject({
      decision: "NoAction",
      reason: "nothing is tracked",
      malformedReports: 12,
    });
  });

  it("does not spoil the good reports beside it", () => {
    const junk = MALFORMED.map(([report]) => report);
    const told = drive(3, (cycle) => [...junk, ...both(threat(cycle)), ...junk]).at(-1);
    expect(told).toMatchObject({ decision: "Brake", malformedReports: 6 * junk.length });
  });

  it.each([undefined, null, 3, "radar", GOOD])("is what a cycle of %j counts as", (reports) => {
    const told = drive(4, (cycle) => (cycle < 3 ? both(threat(cycle)) : reports)).at(-1);
    expect(told).toMatchObject({ malformedReports: 1, track: { coasting: true } });
  });

  it.each([
    { rangeM: 0 },
    { rangeM: 10_000 },
    { rangeRateMps: -1000 },
    { rangeRateMps: 1000 },
    { confidence: 0 },
    { confidence: 1 },
  ])("is not one with %j", (edge) => {
    expect(drive(1, () => [{ ...GOOD, ...edge }])[0].malformedReports).toBe(0);
  });
});

describe("the confidence floor", () => {
  it.each([
    [0.2999, "NoAction"],
    [0.3, "Brake"],
  ])("makes a threat at confidence %s into %s by default", (confidence, decision) => {
    const settings = { minConfidence: undefined };
    const told = drive(20, (cycle) => both(threat(cycle), confidence), { settings });
    expect(told.at(-1)).toMatchObject({ decision, malformedReports: 0 });
  });
});

describe("a channel", () => {
  const statesOf = (states) =>
    tracksAfter(1, () => states.flatMap((state) => radar(state))).map(({ motion }) => [
      motion.rangeM,
      motion.rangeRateMps,
    ]);

  it("gains nothing by sending a report several times in a cycle", () => {
    const told = drive(12, (cycle) => times(4, () => radar(threat(cycle))).flat());
    expect(confirmedAt(told)).toBe(7);
  });

  it("keeps reports that share only a TTC, a range or a rate, most urgent first", () => {
    const ranked = [
      [60, -30],
      [20, -5],
      [40, -10],
      [40, -5],
      [0, 0],
      [10, 5],
      [40, 0],
      [40, 5],
    ];
    expect(statesOf(ranked)).toEqual(ranked);
    expect(statesOf(ranked.toReversed())).toEqual(ranked);
  });

  it("keeps the 64 most urgent reports of a flood, whatever their order", () => {
    const ranked = times(100, (i) => [10 + 5 * i, -10]);
    const shuffled = times(100, (i) => ranked[(i * 37) % 100]);
    for (const flood of [ranked, ranked.toReversed(), shuffled]) {
      expect(statesOf(flood)).toEqual(ranked.slice(0, 64));
    }
  });

  /** Whether a tracked object goes unseen in a cycle that also holds these more urgent reports. */
  const coastsAmong = (flood, order = (reports) => reports) => {
    const reportsAt = (cycle) =>
      order([...(cycle === 9 ? flood : []), ...radar(threat(cycle - 80))]);
    return drive(10, reportsAt).at(-1).track.coasting;
  };

  it.each([
    ["last", (reports) => reports],
    ["first", (reports) => reports.toReversed()],
  ])("does not let the 65th most urgent report reach a track, if it comes %s", (_, order) => {
    const flood = (count) => times(count, (i) => radar([100 + 10 * i, -200])).flat();
    expect([63, 64].map((count) => coastsAmong(flood(count), order))).toEqual([false, true]);
  });

  it("does not let copies of one report crowd out another", () => {
    expect(coastsAmong(times(100, () => radar([100, -200])).flat())).toBe(false);
  });
});

describe("an optional field that is junk", () => {
  const FIELDS = ["lateralM", "widthM", "ageS", "rangeSdM", "rateSdMps"];
  const play = (fields) =>
    drive(12, (cycle) => both(threat(cycle)).map((report) => ({ ...report, ...fields })));

  it.each(FIELDS)("counts as absent: %s", (field) => {
    for (const junk of [NaN, Infinity, -1e9, 1e9, "3", null, {}]) {
      expect(play({ [field]: junk })).toEqual(play({}));
    }
  });

  it("does not include an error of 0, which is merely not believed", () => {
    expect(play({ rangeSdM: 0, rateSdMps: 0 }).at(-1).decision).toBe("Brake");
  });
});

describe("an optional field on its own", () => {
  it.each([
    [{ lateralM: 2 }, { lateralM: 2 }],
    [{ widthM: 2 }, { widthM: 2 }],
    [{ ageS: 0.1 }, { ageS: 0.1 }],
    [{ rangeSdM: 2 }, { rangeM2: 12, gateRangeM2: 12 }],
    [{ rateSdMps: 2 }, { rateM2ps2: 12, gateRateM2ps2: 12 }],
    [{ rangeSdM: 0 }, { rangeM2: expect.closeTo(0.03), gateRangeM2: expect.closeTo(2.56) }],
    [{ rateSdMps: 0 }, { rateM2ps2: expect.closeTo(0.03), gateRateM2ps2: 1.44 }],
    [{ rangeM: 100 }, { rangeM2: 25, rateM2ps2: 25, lateralM2: expect.closeTo(0.2) }],
  ])("such as %j is read, and is not left over for the next report", (fields, expected) => {
    const reading = new Reading(true, resolveGuardianSettings());
    const after = (report) => {
      reading.copy(report);
      return { ...reading };
    };
    const bare = after(GOOD);
    expect(after({ ...GOOD, ...fields })).toMatchObject(expected);
    expect(after(GOOD)).toEqual(bare);
  });
});
