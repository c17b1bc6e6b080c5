import { expect, it } from "vitest";
import { RateCheck } from "../../src/lib/guardian/check/rate-check.js";
import { drive, moving, radar, times } from "./drive.js";

/** Whether the check fails, cycle by cycle, for a range that stays at 50 m. */
function failures(rateAt, { rangeSdM = 0.8, firstM = 50 } = {}) {
  const check = new RateCheck({ rangeM: firstM });
  return times(200, (cycle) => {
    check.add({ rangeM: 50, rangeRateMps: rateAt(cycle), gateRangeM2: rangeSdM ** 2 }, 1);
    return check.fails;
  });
}

// Over its window of 1.5 s, a rate that is out by 1 m/s slips by 1.5 m.
it.each([
  [0.8, 1.55, 1.65],
  [2, 3.9, 4.1],
])(
  "with %s m of noise, a rate out by %s m/s passes, and one out by %s fails",
  (rangeSdM, ...rates) => {
    expect(rates.map((mps) => failures(() => mps, { rangeSdM }).at(-1))).toEqual([false, true]);
  },
);

it("a rate that has failed is trusted again only within one SD", () => {
  const endsFailed = (mps) => failures((cycle) => (cycle < 60 ? 5 : mps)).at(-1);
  expect([0.45, 0.6].map(endsFailed)).toEqual([false, true]);
});

it("an error in the first range is not taken for a wrong rate", () => {
  expect(failures(() => 0, { firstM: 55 })).not.toContain(true);
});

it("a lone channel's range is followed while its rate is wrong, and the rate is mended with no jolt", () => {
  const object = moving(100, -15);
  const told = drive(100, (cycle) => radar([object(cycle)[0], -2])).slice(20);
  for (const [index, { track }] of told.entries()) {
    expect(track.rangeM).toBeCloseTo(object(index + 20)[0], 0);
    expect(Math.abs(track.accelMps2)).toBeLessThan(1);
  }
  expect(told.at(-1).track.rangeRateMps).toBeCloseTo(-14.3, 0);
});
