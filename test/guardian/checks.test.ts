// One input is wrong. guardian should find which, say so, and still decide rightly.
import { describe, expect, it } from "vitest";
import { EgoMotion } from "../../src/lib/guardian/check/ego-motion.js";
import { beyondNoise } from "../../src/lib/guardian/check/noise.js";
import { Symptoms } from "../../src/lib/guardian/check/symptoms.js";
import { camera, cruising, drive, firstCycleOf, having, moving, radar, times } from "./drive.js";

const stopped = moving(100, -20);
const OK = { radar: "ok", camera: "ok" };

/** Towards a stopped car, with `change` made to one channel's report. */
function approach(
  sensor,
  change,
  { lateralM = 0, object = stopped, ego = cruising(20, 0), cycles = 80 } = {},
) {
  const reportsAt = (cycle) =>
    having({ lateralM }, [...radar(object(cycle)), ...camera(object(cycle))]).map((report) =>
      report.sensor === sensor ? { ...report, ...change(report, cycle) } : report,
    );
  return drive(cycles, reportsAt, { ego, status: OK });
}

const SOUND_BRAKE = 61;
const askew = ({ lateralM, rangeM }) => ({ lateralM: lateralM - 0.052 * rangeM });

it("sound inputs are all trusted", () => {
  expect(approach().flatMap(({ distrusted }) => distrusted)).toEqual([]);
  expect(firstCycleOf("Brake", approach())).toBe(SOUND_BRAKE);
});

describe.each(["radar", "camera"])("a %s", (sensor) => {
  it.each([
    ["wraps its rate", "inconsistent", () => ({ rangeRateMps: 5.6 })],
    ["gives its rate over the ground", "inconsistent", () => ({ rangeRateMps: 0 })],
    ["turns its rate's sign", "inconsistent", () => ({ rangeRateMps: 20 })],
    ["freezes", "frozen", () => ({ rangeM: 100 })],
    ["points to one side", "misaligned", askew],
  ])("that %s is called %s, and Brake is on time", (_, symptom, change) => {
    const told = approach(sensor, change);
    expect(told[60].channels[sensor]).toBe(symptom);
    expect(told[60].distrusted).toEqual([
      { input: sensor, reason: expect.stringMatching(/^its? /) },
    ]);
    expect(firstCycleOf("Brake", told)).toBe(SOUND_BRAKE);
  });

  it("that points to one side raises no alert for the next lane", () => {
    const told = approach(sensor, askew, { lateralM: 3.3 });
    expect(new Set(told.map(({ decision }) => decision))).toEqual(new Set(["NoAction"]));
  });

  it("that is late cannot be told from the other, so the nearer range is taken", () => {
    const told = approach(sensor, ({ rangeM }) => ({ rangeM: rangeM + 12 }));
    expect(told[70].channels).toEqual({ radar: "disputed", camera: "disputed" });
    expect(firstCycleOf("Brake", told)).toBe(SOUND_BRAKE);
  });

  it("that points to one side of a steady lead cannot be told either, so the lead is in the way", () => {
    const object = moving(40, 0.5);
    const told = approach(sensor, askew, { object }).at(-1);
    expect(told).toMatchObject({ channels: { radar: "disputed" }, track: { lateralM: 0 } });
  });

  it("that repeats a steady gap gives way to the other's news", () => {
    const object = moving(40, 0, 0, -3);
    const told = approach(sensor, () => ({ rangeM: 40, rangeRateMps: 0 }), {
      object,
      cycles: 25,
    }).at(-1);
    expect(told).toMatchObject({
      channels: { [sensor]: "frozen" },
      track: { rangeRateMps: expect.closeTo(-3.6, 0) },
    });
  });

  it("with a wrong rate close up shows no symptom", () => {
    const told = approach(sensor, () => ({ rangeRateMps: 8 }), { object: moving(5.5, -0.1) });
    expect(told.flatMap(({ distrusted }) => distrusted)).toEqual([]);
  });
});

describe("the two ranges", () => {
  const rangeWith = (cameraM, cycles = 20) =>
    approach("camera", (_, cycle) => ({ rangeM: cameraM + cycle / 1e6 }), {
      object: (cycle) => [50 + cycle / 1e6, 0],
      cycles,
    }).at(-1);

  it.each([
    [46, 50, "ok"],
    [45, 47.3, "ok"],
    [42, 42, "ok"],
    [41.5, 41.5, "disputed"],
    [58.5, 50, "disputed"],
  ])(
    "with the camera's at %s m and the radar's at 50 give %s m, and are %s",
    (cameraM, rangeM, health) => {
      expect(rangeWith(cameraM)).toMatchObject({
        track: { rangeM: expect.closeTo(rangeM) },
        channels: { camera: health },
      });
    },
  );

  it("are not weighed until the camera's has lasted longer than a ghost", () => {
    expect([7, 8].map((cycles) => rangeWith(40, cycles).track.rangeM)).toEqual(
      [50, 40].map((m) => expect.closeTo(m)),
    );
  });
});

describe("two views are of one object", () => {
  const isOne = (change) =>
    approach("camera", change, { object: moving(40, -1), cycles: 3 }).at(-1).track !== null;

  it.each([
    ["rangeM", 21.7, 22],
    ["rangeM", -14.9, -15.2],
    ["rangeRateMps", 10.8, 11.2],
    ["lateralM", 3.5, 3.7],
  ])("when %s differs by %s, and not by %s", (field, near, far) => {
    expect([near, far].map((by) => isOne((report) => ({ [field]: report[field] + by })))).toEqual([
      true,
      false,
    ]);
  });

  it("with the radar's track that fits best", () => {
    for (const ranges of [
      [40, 47],
      [47, 54],
    ]) {
      const reportsAt = (cycle) => [
        ...ranges.flatMap((m) => radar(moving(m, -1)(cycle))),
        ...camera(moving(46, -1)(cycle)),
      ];
      expect(drive(3, reportsAt).at(-1).track.rangeM).toBeCloseTo(46.9);
    }
  });
});

it("a neighbour that only the camera sees does not hide a lead that only the radar sees", () => {
  const object = moving(90, -15);
  const brakeWith = (neighbour) => {
    const reportsAt = (cycle) => [
      ...having({ lateralM: 0 }, radar(object(cycle))),
      ...having({ lateralM: 2.4 }, neighbour ? camera(object(cycle)) : []),
    ];
    return firstCycleOf("Brake", drive(110, reportsAt, { ego: cruising(25, 0) }));
  };
  expect([brakeWith(false), brakeWith(true)]).toEqual([74, 74]);
});

it("a speed that keeps glitching is never held for long", () => {
  const speedAt = (cycle) => (cycle % 20 === 19 ? 0 : 5 + cycle / 20);
  const motion = new EgoMotion();
  const errorsMps = times(500, (cycle) => {
    motion.update({ speedMps: speedAt(cycle) });
    return Math.abs(motion.speedMps - 5 - cycle / 20);
  });
  expect(Math.max(...errorsMps)).toBeLessThan(1.5);
});

describe("the gyro", () => {
  const crossingFor5S = (cycle) =>
    cycle < 100 ? having({ lateralM: 0.065 * cycle }, camera([45, 0])) : [];

  it.each([
    ["is not judged while the car stands", 0, 100],
    ["is forgiven once what seemed to show it wrong is long past", 1, 3000],
  ])("%s", (_, speedMps, cycles) => {
    const told = drive(cycles, crossingFor5S, { ego: cruising(speedMps, 0) });
    expect(told[99].distrusted).toHaveLength(speedMps);
    expect(told.at(-1).pathCurvaturePerM).toBe(0);
  });

  const parked = (yawRateRadps, object = stopped) =>
    approach(undefined, undefined, { lateralM: 2.6, ego: cruising(20, yawRateRadps), object });

  it("is found to be out by what is at rest, and the path is made straight", () => {
    const told = parked(0.0157);
    expect(told[50].distrusted).toEqual([
      { input: "yawRate", reason: "objects at rest show it to be out by 0.8°/s" },
    ]);
    expect(told[50].pathCurvaturePerM).toBeLessThan((0.1 * 0.0157) / 20);
    expect(firstCycleOf("Warn", told)).toBe(-1);
  });

  it("does not make a stopped car seem to slide out of the path", () => {
    const told = approach(undefined, undefined, { lateralM: 1.4, ego: cruising(20, 0.0157) });
    expect(firstCycleOf("Brake", told)).toBe(SOUND_BRAKE);
  });

  it("is not corrected by what has no lateral position, nor by what is no longer seen", () => {
    const ego = cruising(20, 0.0157);
    const unplaced = approach(undefined, undefined, { lateralM: NaN, ego });
    expect(unplaced.at(-1).pathCurvaturePerM).toBe(0.0157 / 20);
    const reportsAt = (cycle) =>
      cycle < 30 ? having({ lateralM: 2.6 }, camera(stopped(cycle))) : [];
    const told = drive(40, reportsAt, { ego });
    expect(told[39].pathCurvaturePerM).toBeGreaterThan(told[30].pathCurvaturePerM);
  });

  it("is not corrected within the check's noise, nor by traffic", () => {
    expect(parked(0.003)[50].pathCurvaturePerM).toBe(0.003 / 20);
    expect(parked(0.0157, moving(100, -10))[50].pathCurvaturePerM).toBe(0.0157 / 20);
  });

  it("is not corrected by something that crosses", () => {
    const crossing = (report, cycle) => ({ lateralM: 12 - 0.2 * cycle });
    expect(approach("camera", crossing).at(-1).pathCurvaturePerM).toBe(0);
  });

  it("is corrected, but not yet blamed, under 0.5°/s", () => {
    expect(parked(0.007)[60]).toMatchObject({
      distrusted: [],
      pathCurvaturePerM: expect.closeTo(0, 4),
    });
  });
});

it.each([
  ["speed", { speedMps: 28 }],
  ["speed", { speedMps: 12 }],
  ["yawRate", { yawRateRadps: 0.2 }],
])("a %s that jumps to %j for a second is distrusted, and Brake is on time", (input, wrong) => {
  const ego = (cycle) => ({ ...cruising(20, 0), ...(cycle >= 50 && cycle < 70 && wrong) });
  const told = approach(undefined, undefined, { ego });
  expect(told[60].distrusted).toEqual([{ input, reason: "it changes faster than a car can" }]);
  expect(firstCycleOf("Brake", told)).toBe(SOUND_BRAKE);
});

it("a symptom lasts from its tenth cycle, until ten after a long spell, however often a cycle shows it", () => {
  const symptoms = new Symptoms();
  const lasts = times(70, (cycle) => {
    if (cycle >= 5 && cycle < 45) times(2, () => symptoms.show("frozen", cycle));
    return symptoms.lasts("frozen", cycle);
  });
  expect([lasts.indexOf(true), lasts.lastIndexOf(true)]).toEqual([14, 54]);
});

it("an estimate counts for nothing within its noise, and in full from one and a half times it", () => {
  expect([2, -2, 2.5, -2.5, 3, 9].map((estimate) => beyondNoise(estimate, 2))).toEqual([
    0, 0, 1.5, -1.5, 3, 9,
  ]);
});
