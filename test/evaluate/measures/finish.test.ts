import { describe, expect, it } from "vitest";
import { trace } from "../../../src/lib/evaluate/trace.js";
import { overPlate } from "../../../src/lib/sim/scenarios/draws.js";
import { behindLead, steadyLeadEncounter } from "../../../src/lib/sim/scenarios/rear-end.js";
import { playing } from "../simulate.js";

/** How a run finishes, and when. */
function ending(encounter, from = {}, more = {}) {
  const { run, frames } = trace({ name: "test", encounter, ...more }, 1, playing(from));
  return [run.finish, frames.at(-1).timeS];
}

const about = (timeS) => expect.toSatisfy((actualS) => Math.abs(actualS - timeS) < 0.11);
const STOPPED = steadyLeadEncounter(72, 0, 5);

describe("a closed-loop run finishes", () => {
  it("as stopped, not as clear, when the car is at rest", () => {
    expect(ending(STOPPED, { 20: "Brake" })).toEqual(["stopped", about(1 + 0.38 + 20 / 9 + 3)]);
  });

  it("in contact when Brake lets go early and the car rolls on, however slowly", () => {
    expect(ending(STOPPED, { 20: "Brake", 62: "NoAction" })).toEqual([
      "contact",
      expect.toSatisfy((s) => s > 30),
    ]);
  });

  it("in contact after a distant approach, long past 60 s", () => {
    expect(ending(steadyLeadEncounter(72, 54, 150))).toEqual(["contact", about(150)]);
  });

  it("as clear 60 cycles after the scripts end, behind a lead that closes at 0.1 m/s or less", () => {
    expect(ending(behindLead(20, 50, [[4, 19.91]]))).toEqual(["clear", 6.95]);
    expect(ending(behindLead(20, 50, [[4, 19.8]]))).toEqual(["contact", about(250)]);
  });

  it("as clear only once a parked car or a plate has been passed", () => {
    const parked = steadyLeadEncounter(72, 0, 10, { lateralM: 3 });
    expect(ending(parked)).toEqual(["clear", about(10.4 + 3)]);
    expect(ending(overPlate(72))).toEqual(["clear", about(5.4 + 3)]);
  });

  it("as a timeout 60 s after a car that never brakes would touch, if it is still closing", () => {
    expect(ending(STOPPED, { 0: "Brake", 43: "NoAction" })).toEqual(["timeout", about(65)]);
  });

  it("as a timeout at 600 s in any case", () => {
    expect(ending(steadyLeadEncounter(72, 71, 2000))).toEqual(["timeout", 600]);
  });

  it("as clear when time is up with only a neighbour left to pass", () => {
    expect(ending(steadyLeadEncounter(72, 71, 200, { lateralM: 3.5 }))).toEqual(["clear", 60]);
  });

  it("for a scenario that expects quiet, with a distant lead but not with a car still to pass", () => {
    const quiet = { expect: "no-alert" };
    expect(ending(steadyLeadEncounter(72, 54, 150), {}, quiet)).toEqual(["clear", 2.95]);
    expect(ending(steadyLeadEncounter(72, 0, 20, { lateralM: 3 }), {}, quiet)).toEqual([
      "clear",
      about(23.4),
    ]);
  });
});
