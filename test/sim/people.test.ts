import { describe, expect, it } from "vitest";
import { benchFor } from "../../src/lib/evaluate/bench.js";
import { playRun } from "../../src/lib/evaluate/trace.js";
import { userArbiter } from "../../src/lib/arbiters/user-arbiter.js";
import { Random } from "../../src/lib/sim/random.js";
import { PEOPLE } from "../../src/lib/sim/road/road-object.js";
import { PEOPLE_DRAWS } from "../../src/lib/sim/scenarios/people-draws.js";
import { PEOPLE_FAMILIES } from "../../src/lib/sim/scenarios/people-families.js";
import {
  CHILD,
  crosses,
  emerges,
  goesAlong,
  KERB_WALKER,
  WALKER,
} from "../../src/lib/sim/scenarios/people.js";
import { actorsOf } from "../../src/lib/sim/scenarios/scenario.js";
import { NOISELESS } from "../../src/lib/sim/sensors/settings.js";
import { playing } from "../evaluate/simulate.js";
import { times } from "../guardian/drive.js";
import { observe } from "./sensors/observe.js";

const WALK_MPS = 5 / 3.6;
const played = (encounter, from = {}) =>
  playRun({ name: "test", preset: "road", encounter }, 1, playing(from, { sensors: NOISELESS }));
const personAt = ({ frames }, timeS) => frames[Math.round(timeS * 20)].objects.at(-1);
const close = (values) => values.map((value) => expect.closeTo(value, 6));

describe("one who crosses", () => {
  it("waits, speeds up evenly, and is at the impact point with the car", () => {
    // 1.44 s for the first metre, and 2.16 s for the other three.
    const run = played(crosses(36, { ...WALKER, side: 1 }));
    expect([0, 2.4, 3.1, 5, 6].map((timeS) => personAt(run, timeS).lateralM)).toEqual(
      close([4, 4, 4 - (0.7 / 1.44) ** 2, WALK_MPS, 0]),
    );
    expect(personAt(run, 5.95).rangeM).toBeCloseTo(0.5, 6);
    expect(run.run).toMatchObject({ finish: "contact", contactSide: "front", contactEgoKph: 36 });
  });

  it.each([
    [-1, 0.25, -0.45375],
    [-1, 0.75, 0.45375],
    [1, 0.25, 0.45375],
  ])("from side %i, meets %d of the car's width at %d m", (side, impactShare, lateralM) => {
    expect(personAt(played(crosses(36, { ...WALKER, side, impactShare })), 6).lateralM).toBeCloseTo(
      lateralM,
      6,
    );
  });

  it.each([0, 5])(
    "is under way at the start if it takes longer, with a run-up of %i m",
    (runUpM) => {
      const run = played(
        crosses(36, { person: "cyclist", crossingKph: 9, fromM: 22, runUpM, side: -1 }),
      );
      expect([0, 1, 6].map((timeS) => personAt(run, timeS).lateralM)).toEqual(
        close([-15, -12.5, 0]),
      );
    },
  );

  it("stops over 0.6 m, and stays", () => {
    const run = played(crosses(36, { ...KERB_WALKER, side: 1, stopsAsideM: 2.5 }));
    const slowingS = 4 - (6 - 3.1 / WALK_MPS);
    const slowingM = 3.1 - WALK_MPS * slowingS + (WALK_MPS * slowingS) ** 2 / 2.4;
    expect([3.7, 4, 4.65, 6].map((timeS) => personAt(run, timeS).lateralM)).toEqual(
      close([2.3 * WALK_MPS, slowingM, 2.5, 2.5]),
    );
    expect(run.run.finish).toBe("clear");
  });

  it("keeps to the clock whatever the car does, so that a car that only slows passes behind", () => {
    const run = played(crosses(36, { ...WALKER, side: 1 }), { 60: "Brake", 68: "NoAction" });
    expect(personAt(run, 7).lateralM).toBeCloseTo(-WALK_MPS, 6);
    expect(run.run).toMatchObject({ finish: "clear", contactSide: null, contactEgoKph: null });
  });

  it.each([
    ["adult", 0.6, 0.5],
    ["child", 0.711, 0.298],
    ["cyclist", 1.89, 0.5],
  ])("is turned: %s is %d m wide, and not %d", (person, alongM, acrossM) => {
    const widthsOf = (encounter) => {
      const { objects, reports } = played(encounter).frames[90];
      return [objects[0].widthM, objects[0].lengthM, reports[1].widthM];
    };
    expect(widthsOf(crosses(36, { ...WALKER, person, side: 1 }))).toEqual([
      alongM,
      acrossM,
      alongM,
    ]);
    expect(widthsOf(goesAlong(36, { person, alongKph: 5, lateralM: 0 }, 5))).toEqual([
      acrossM,
      alongM,
      acrossM,
    ]);
  });

  it.each([
    [1, "left"],
    [-1, "right"],
  ])("from side %i, and late, walks into the car's %s, even at rest", (side, contactSide) => {
    const late = crosses(18, { ...WALKER, side, aheadS: -1.4 });
    expect(played(late).run).toMatchObject({ contactSide, contactEgoKph: 18 });
    expect(played(late, { 109: "Brake" }).run).toMatchObject({
      finish: "contact",
      contactSide,
      contactEgoKph: 0,
    });
  });
});

describe("a person is seen", () => {
  const firstSeen = ({ frames }, sensor, objectId = 1) =>
    frames.find(({ reports }) =>
      reports.some((r) => r.sensor === sensor && r.objectId === objectId),
    );

  it.each([
    [false, 70],
    [true, 40],
  ])("from 70 m by the radar and, when dark is %s, from %i m by the camera", (dark, cameraM) => {
    const run = played(goesAlong(72, { person: "adult", alongKph: 0, lateralM: 0, dark }, 5.025));
    expect(["radar", "camera"].map((sensor) => firstSeen(run, sensor).objects[0].rangeM)).toEqual(
      close([69.5, cameraM - 0.5]),
    );
  });

  it("once they are out from behind a wall", () => {
    const run = played(
      crosses(50, {
        person: "cyclist",
        crossingKph: 18,
        fromM: 30,
        runUpM: 0,
        side: 1,
        hiddenBeyondM: 16.9,
      }),
    );
    expect(firstSeen(run, "radar").objects[0].lateralM).toBeCloseTo(16.75, 6);
  });

  it.each([10, 30, 60])(
    "just when no part of a parked car is on the line to their centre, at %i km/h",
    (kph) => {
      const { frames } = played(emerges(kph, { ...CHILD, side: -1 }));
      const isInside = ([xM, yM], { rangeM, lengthM, lateralM, widthM }) =>
        xM > rangeM && xM < rangeM + lengthM && Math.abs(yM - lateralM) < widthM / 2;
      const blocked = frames.map(({ objects: [first, second, child] }) =>
        times(5000, (i) => [((child.rangeM + 0.149) * i) / 5000, (child.lateralM * i) / 5000]).some(
          (point) => isInside(point, first) || isInside(point, second),
        ),
      );
      expect(frames.map(({ objects }) => objects[2].hidden)).toEqual(blocked);
      expect(firstSeen({ frames }, "radar", 3).cycle).toBe(blocked.lastIndexOf(true) + 1);
    },
  );

  it("from behind cars that are 1 m apart, 1 m short of them and 1 m from our side", () => {
    expect(
      emerges(36, { ...CHILD, side: -1 }).objects.map(({ gapM, lateralM }) => [gapM, lateralM]),
    ).toEqual(
      [
        [49.2, -2.8075],
        [54.6, -2.8075],
        [60, -4],
      ].map(close),
    );
  });
});

describe("the class", () => {
  const ADULT = { ...PEOPLE.adult, rangeM: 30 };
  const reportsWith = (changes, preset = "road") =>
    observe(ADULT, 20_000, changes, { preset }).flat();
  const sharesIn = (reports) =>
    [undefined, "vehicle", "pedestrian", "cyclist"].map(
      (name) => reports.filter(({ objectClass }) => objectClass === name).length / reports.length,
    );
  const cameraShares = (changes, real = true) =>
    sharesIn(
      reportsWith(changes).filter((r) => r.sensor === "camera" && r.confidence > 0.5 === real),
    );
  const about = (shares) => shares.map((share) => expect.closeTo(share, 1.6));

  it("comes with 90% of the road camera's reports, and with no other", () => {
    expect(cameraShares({})).toEqual(about([0.1, 0, 0.9, 0]));
    expect(sharesIn(reportsWith({}).filter(({ sensor }) => sensor === "radar"))[0]).toBe(1);
    expect(sharesIn(reportsWith({}, "basic"))[0]).toBe(1);
  });

  it("is wrong as often as is asked, and anything for a ghost", () => {
    expect(cameraShares({ cameraWrongClassChance: 0.2 })).toEqual(about([0.1, 0.09, 0.72, 0.09]));
    expect(cameraShares({ cameraGhostChance: 0.5 }, false)).toEqual(about([0.1, 0.3, 0.3, 0.3]));
  });

  it("moves no other draw", () => {
    const classless = (reports) =>
      JSON.stringify(reports.map((report) => ({ ...report, objectClass: undefined })));
    expect(classless(reportsWith({}))).toBe(classless(reportsWith({ cameraClassChance: 0 })));
  });

  it("reaches a user's file", () => {
    const step = (reports) =>
      reports.some((r) => r.objectClass === "pedestrian") ? "Brake" : "NoAction";
    const { frames } = playRun(
      PEOPLE_FAMILIES[3],
      1,
      benchFor(userArbiter("mine", () => ({ step }))),
    );
    expect(frames.map(({ decision }) => decision)).toContain("Brake");
  });
});

describe("the families", () => {
  it("have the actors that they declare", () => {
    expect(PEOPLE_FAMILIES.slice(0, 10).map((family) => actorsOf(family).slice(1).join())).toEqual([
      ...["adult", "adult", "parked 1,parked 2,child", "adult", "cyclist", "cyclist"],
      ...["adult", "adult", "adult", "cyclist"],
    ]);
  });

  it.each([
    ["walksAcross", [10, 60], [0, 0.45], 0.5],
    ["runsAcross", [10, 60], [0, 0], 0.5],
    ["hiddenChild", [10, 45], [0, 0], 0],
    ["inTheLane", [20, 65], [0, 0.45], 0.5],
    ["ridesAcross", [20, 60], [0, 0], 0],
    ["ridesAhead", [30, 80], [0, 0.45], 0],
    ["onThePavement", [20, 60], [1.9, 3], 0],
    ["stopsAtTheKerb", [10, 40], [2.2, 3], 0],
    ["clearsInTime", [20, 50], [0, 0], 0.5],
    ["overtaken", [30, 80], [1.9, 2.7], 0],
  ])(
    "%s spans %j km/h and %j m aside at the end, and is dark in %d of its runs",
    (name, kph, asideM, dark) => {
      const drawn = times(2000, (seed) => PEOPLE_DRAWS[name](new Random(seed, "traffic")));
      const people = drawn.map(({ objects }) => objects.at(-1));
      const spanOf = (values) => [Math.min(...values), Math.max(...values)];
      const shareOf = (test) => people.filter(test).length / people.length;
      const endsM = people.map(
        ({ crossing, lateralM }) => crossing?.stop?.lateralM ?? crossing?.atLateralM ?? lateralM,
      );
      expect(spanOf(drawn.map(({ egoSpeedMps }) => egoSpeedMps * 3.6))).toEqual(
        kph.map((x) => expect.closeTo(x, 0)),
      );
      expect(spanOf(endsM.map(Math.abs))).toEqual(asideM.map((x) => expect.closeTo(x, 2)));
      expect(shareOf(({ visibility }) => visibility === "dark")).toBeCloseTo(dark, 1);
      expect(shareOf(({ lateralM }) => lateralM > 0)).toBeCloseTo(0.5, 1);
    },
  );
});
