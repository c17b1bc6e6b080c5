import { describe, expect, it } from "vitest";
import {
  camera,
  cruising,
  drive,
  firstCycleOf,
  having,
  moving,
  radar,
  tracksAfter,
} from "./drive.js";

const WALK_MPS = 1.4;
const PERSON_M = 0.6;
const CAR_M = 1.8;

/** Something at rest along the road, which the car gets to in cycle 100. `sideAt` takes the seconds left. */
function meet(
  sideAt,
  {
    speedMps = 6,
    widthM = PERSON_M,
    from = 0,
    ego = cruising(speedMps, 0),
    fields,
    cycles = 100,
  } = {},
) {
  const reportsAt = (cycle) => {
    const state = moving(0.01, -speedMps, 100)(cycle);
    const lateralM = sideAt((100 - cycle) / 20);
    const seen = [...radar(state), ...having({ widthM, ...fields }, camera(state))];
    return cycle < from ? [] : having({ lateralM }, seen);
  };
  return drive(cycles, reportsAt, { ego });
}
const ttcOf = (decision, told) => (100 - firstCycleOf(decision, told)) / 20;
const crossing = (leftS) => 0.6 + WALK_MPS * leftS;

describe("one who is still beside the path", () => {
  it("gets the Warn as usual, and the Brake 0.4 s later than one who is in it", () => {
    const [beside, inPath] = [meet(crossing), meet(() => 0.6)];
    expect([beside, inPath].map((told) => ttcOf("Warn", told))).toEqual([2.55, 2.55]);
    expect([beside, inPath].map((told) => ttcOf("Brake", told))).toEqual([1, 1.4]);
    expect(beside[75].reason).toBe(
      "the object is still beside the path and may stop, and there is room to wait",
    );
  });

  it("gets the Brake at the room to stop, with no reserve, at speed", () => {
    // 0.6 s of delay, 16 m/s at 8.75 m/s² and the look-ahead make 1.56 s. The reserve would add 0.16.
    expect(ttcOf("Brake", meet(crossing, { speedMps: 16 }))).toBe(1.55);
  });

  it("gets no Brake if they stop there", () => {
    expect(
      firstCycleOf(
        "Brake",
        meet((leftS) => Math.max(2.2, WALK_MPS * leftS)),
      ),
    ).toBe(-1);
  });

  it("is not waited for with no yaw rate, when a bend looks the same", () => {
    expect(
      ttcOf(
        "Brake",
        meet((leftS) => 0.2 + WALK_MPS * leftS, { ego: cruising(6) }),
      ),
    ).toBeGreaterThan(1.2);
  });
});

describe("one who comes into view 1.4 s away", () => {
  const emerging = (sideAt, widthM) =>
    firstCycleOf("Brake", meet(sideAt, { speedMps: 12, from: 72, widthM }));

  it("is believed to be walking in within 0.2 s", () => {
    expect(emerging((leftS) => WALK_MPS * leftS, PERSON_M)).toBe(76);
  });

  it("has to show more if they are as wide as a car", () => {
    const sideAt = (widthM) => (leftS) => widthM / 2 - 0.3 + WALK_MPS * leftS;
    expect([0.99, 1, CAR_M].map((widthM) => emerging(sideAt(widthM), widthM))).toEqual([
      76, 80, 80,
    ]);
  });

  it("draws no Brake by standing there, or by a drift that a sensor's error could be", () => {
    const decisionsAt = (mps) =>
      meet((leftS) => 1.4 + mps * (leftS - 0.9), { speedMps: 12, from: 72, cycles: 83 });
    expect([0, 0.44, 0.7].map((mps) => decisionsAt(mps).at(-1).decision)).toEqual([
      "NoAction",
      "NoAction",
      "Brake",
    ]);
  });
});

it.each(["vehicle", "pedestrian", "cyclist", "junk"])(
  "the class %s changes nothing",
  (objectClass) => {
    expect(meet(crossing, { fields: { objectClass } })).toEqual(meet(crossing));
  },
);

it("a distant walker is not taken for an offset in the gyro, as a car that moved so would be", () => {
  const curvatureFor = (widthM) =>
    meet((leftS) => WALK_MPS * leftS, { speedMps: 16, widthM, cycles: 40 }).at(-1)
      .pathCurvaturePerM;
  expect([PERSON_M, CAR_M].map((widthM) => curvatureFor(widthM) === 0)).toEqual([true, false]);
});

it("someone who stands by a straight road shows an offset in the gyro, and gets no Brake for it", () => {
  const told = meet(() => 1.7, { speedMps: 22, ego: cruising(22, 0.016) });
  expect(told[60].pathCurvaturePerM * 22).toBeLessThan(0.008);
  expect(told.map(({ decision }) => decision)).not.toContain("Brake");
});

it("the drift is both channels', so that one's error is halved", () => {
  const reportsAt = (cycle) => {
    const state = moving(0, -12, 100)(cycle);
    const slipM = Math.max(0, cycle - 70) * 0.04;
    return [
      ...having({ lateralM: 1.9 }, radar(state)),
      ...having({ lateralM: 1.9 - slipM, widthM: PERSON_M }, camera(state)),
    ];
  };
  const decided = (keep) =>
    drive(85, (cycle) => reportsAt(cycle).filter(keep), { ego: cruising(12, 0) }).at(-1).decision;
  expect([decided(() => true), decided(({ sensor }) => sensor === "camera")]).toEqual([
    "NoAction",
    "Brake",
  ]);
});

describe("a report of a very different width", () => {
  const tracksWith = (laterRangeM, widthM, firstM = CAR_M) =>
    tracksAfter(2, (cycle) =>
      having(
        { lateralM: 2, widthM: cycle ? widthM : firstM },
        camera([cycle ? laterRangeM : 10, 0]),
      ),
    ).length;

  it("is another object, where its place alone leaves doubt", () => {
    expect([CAR_M, 0.91, 0.89].map((widthM) => tracksWith(18, widthM))).toEqual([1, 1, 2]);
    expect(tracksWith(18, CAR_M, 0.89)).toBe(2);
  });

  it("is the same one where it does not", () => {
    expect(tracksWith(10.1, 0.3)).toBe(1);
  });
});

it("a dropout among other objects costs a new one no sighting, when both channels have it", () => {
  const reportsAt = (cycle) => [
    ...camera([80, 0]),
    ...radar([10, 0]),
    ...([0, 4, 5].includes(cycle) ? camera([10, 0]) : []),
  ];
  const isConfirmed = (cycles) => tracksAfter(cycles, reportsAt)[0].confirmed;
  expect([5, 6].map(isConfirmed)).toEqual([false, true]);
});
