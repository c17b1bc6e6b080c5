import { describe, expect, it } from "vitest";
import { resolveTable } from "../../../src/lib/guardian/setting-table.js";
import { CAR_SETTINGS } from "../../../src/lib/sim/road/car.js";
import { World } from "../../../src/lib/sim/world.js";
import { times } from "../../guardian/drive.js";

const parked = (gapM, lateralM, speedMps = 0) => ({ gapM, lateralM, speeds: [[0, speedMps]] });

function drive(cycles, encounter, decision = "NoAction") {
  const world = new World({ egoSpeedMps: 20, ...encounter }, resolveTable(CAR_SETTINGS));
  return times(cycles, () => {
    const moment = { ...world.look().views[0], yawRateRadps: world.yawRateRadps, world };
    world.advance(decision);
    return moment;
  });
}

describe("a route", () => {
  it("of one curvature agrees with the closed form for a bend", () => {
    const objects = [parked(120, 3.5)];
    const bend = drive(100, { objects, curvaturePerM: 1 / 200 });
    drive(100, { objects, curvatures: [[0, 1 / 200]] }).forEach((view, cycle) => {
      for (const field of ["rangeM", "lateralM", "closingMps", "yawRateRadps"])
        expect(view[field], field).toBeCloseTo(bend[cycle][field], 3);
    });
  });

  it("changes its curvature linearly", () => {
    const curvatures = [
      [40, 0.004],
      [80, -0.004],
    ];
    const seen = drive(100, { objects: [], curvatures });
    expect([20, 50, 60, 90].map((cycle) => seen[cycle].yawRateRadps)).toEqual(
      [0.08, 0.04, 0, -0.08].map((radps) => expect.closeTo(radps, 4)),
    );
  });

  it("gives the rate at which the range really changes, weaving through an S-bend", () => {
    const seen = drive(70, {
      objects: [parked(150, 3.5, -15)],
      curvatures: [
        [20, 0.005],
        [50, -0.005],
      ],
      weave: { amplitudeM: 0.5, periodS: 3 },
    });
    for (let cycle = 1; cycle < 69; cycle++) {
      const closingMps = (seen[cycle - 1].rangeM - seen[cycle + 1].rangeM) / 0.1;
      expect(seen[cycle].closingMps).toBeCloseTo(closingMps, 1);
    }
  });

  it("sweeps a distant object across the path of a car that weaves", () => {
    const weave = { amplitudeM: 0.25, periodS: 4 };
    const seen = drive(41, { objects: [parked(130, 3.3)], weave });
    // The heading is at most 2π × 0.25 m over a wave of 80 m.
    expect(seen[0].lateralM).toBeCloseTo(3.3 - 130 * 0.01963, 2);
    expect(seen[40].lateralM).toBeCloseTo(3.3 + 90 * 0.01963, 2);
    expect(seen[20].yawRateRadps).toBeCloseTo((-0.25 * (Math.PI / 2) ** 2) / 20, 4);
  });

  it("takes a car that changes lane past one object and into another", () => {
    const egoLaneChanges = [{ startS: 0.5, toLateralM: 3.5, peakLateralMps: 2 }];
    const objects = [parked(70, 0), { ...parked(100, 3.5), name: "second" }];
    const [{ world }] = drive(200, { objects, egoLaneChanges });
    expect([world.contact.object.name, world.timeS]).toEqual(["second", expect.closeTo(5, 1)]);
  });

  it("does not move a car at rest sideways", () => {
    const seen = drive(
      100,
      { objects: [parked(90, 0)], weave: { amplitudeM: 1, periodS: 4 } },
      "Brake",
    );
    expect(seen[99].lateralM).toBe(seen[80].lateralM);
  });
});
