import { describe, expect, it } from "vitest";
import { timeToContactS, trueTtcS } from "../../../src/lib/sim/road/time-to-contact.js";

describe("true TTC", () => {
  it("is infinite at closing speeds up to 0.1 m/s", () => {
    expect([-5, 0, 0.1].map((closingMps) => trueTtcS(1, closingMps))).toEqual(
      Array(3).fill(Infinity),
    );
    expect(trueTtcS(1, 0.1001)).toBeCloseTo(9.99, 2);
  });
});

describe("the time to contact", () => {
  it.each([
    [20, 20, 15, 3, 4, 2.3472],
    [30, 20, 4, 4, 1.875, 1.6],
    [12, 50 / 3.6, 50 / 3.6, 6, Infinity, 2],
    [40, 50 / 3.6, 50 / 3.6, 6, Infinity, 4.0374],
    [30, 20, 10, 0, 3, 3],
    [30, 20, 0, 0, 1.5, 1.5],
    [16, 20, 10, -2, 1.6, 2],
    [30, 20, 10, -2, 3, Infinity],
    [30, 10, 20, 0, Infinity, Infinity],
    [30, 0, 5, 2, Infinity, Infinity],
    [0, 10, 20, 0, Infinity, 0],
  ])("at %s m and %s m/s, behind %s m/s slowing at %s m/s², is as worked by hand", (...row) => {
    const [rangeM, egoMps, leadMps, decelMps2, ttcS, contactS] = row;
    expect(trueTtcS(rangeM, egoMps - leadMps)).toBe(ttcS);
    expect(timeToContactS(rangeM, egoMps, leadMps, decelMps2)).toBeCloseTo(contactS, 4);
  });
});
