// An alert belongs to its object, and outlasts the moment that raised it.
import { describe, expect, it } from "vitest";
import {
  both,
  camera,
  cruising,
  drive,
  firstCycleOf,
  having,
  lastCycleOf,
  moving,
  radar,
} from "./drive.js";

/** At a standstill this slow an approach is no threat, so "." is a calm cycle, and "?" one with no report. */
const creep = (pattern, seenAt = () => both) =>
  drive(
    pattern.length,
    (cycle) => (pattern[cycle] === "?" ? [] : seenAt(cycle)(moving(2.9, -0.5)(cycle))),
    {
      ego: (cycle) => cruising(pattern[cycle] === "!" ? 0.5 : 0),
      settings: { warnTtcS: 9, brakeTtcS: 0.1 },
    },
  );

describe("a held Warn", () => {
  it.each([
    ["radar", radar],
    ["camera", camera],
  ])("is carried on by the %s alone", (_, seen) => {
    const told = creep("!".repeat(20) + ".".repeat(10), (cycle) => (cycle < 5 ? both : seen));
    expect(lastCycleOf("Warn", told)).toBe(23);
  });

  it("does not count silence as calm", () => {
    expect(lastCycleOf("Warn", creep("!!!!..???......"))).toBe(10);
  });

  it("is held afresh when it comes a second time", () => {
    const told = creep("!!!!......!.......");
    expect([told[9].decision, lastCycleOf("Warn", told)]).toEqual(["NoAction", 14]);
  });
});

it("a Warn is not seen through as a Brake is, and ends under a TTC of 5 s", () => {
  const object = (cycle) => (cycle < 10 ? moving(14, -6, 10) : moving(14, -6, 10, 3))(cycle);
  const told = drive(60, (cycle) => both(object(cycle)), { ego: cruising(8) });
  expect(told[lastCycleOf("Warn", told) - 3].track.ttcS).toBeLessThan(4);
});

describe("an object that is lost close up", () => {
  const lostAt = (rangeM, rateMps) =>
    drive(60, (cycle) => (cycle < 20 ? both(moving(rangeM, rateMps, 19)(cycle)) : []));

  it("is said to be why Brake stands", () => {
    expect(lostAt(5, -10)[40]).toMatchObject({
      decision: "Brake",
      reason: "the object was lost close up, so Brake stands",
    });
  });

  it("does not turn a Warn into a Brake", () => {
    expect(firstCycleOf("Brake", lostAt(5.9, -2.5))).toBe(-1);
  });
});

it("each new alert starts with a Warn, however long the last one was", () => {
  // At 32 m/s the room to stop runs out at 2.5 s, so a stopped car that appears at 2 s is due a Brake at once.
  const reportsAt = (cycle) =>
    cycle < 25 ? both(moving(110, -32)(cycle)) : cycle < 60 ? [] : both(moving(70, -32, 60)(cycle));
  const told = drive(64, reportsAt, { ego: cruising(32) });
  expect(told.slice(61).map(({ decision }) => decision)).toEqual(["NoAction", "Warn", "Brake"]);
});

it("a lead in the path is explained before a sooner one beside it", () => {
  for (const leadFrom of [0, 3]) {
    const reportsAt = (cycle) => [
      ...having({ lateralM: 0 }, cycle < leadFrom ? [] : both(moving(90, -10)(cycle))),
      ...having({ lateralM: 4 }, cycle < 3 - leadFrom ? [] : both(moving(40, -10)(cycle))),
    ];
    expect(drive(10, reportsAt).at(-1).track.lateralM).toBe(0);
  }
});
