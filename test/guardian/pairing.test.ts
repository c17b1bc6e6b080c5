// Which tracks are taken for one object, and whose word counts for it.
import { expect, it } from "vitest";
import { resolveGuardianSettings } from "../../src/lib/guardian/settings.js";
import { Scene } from "../../src/lib/guardian/scene.js";
import { both, camera, cruising, drive, having, moving, radar, times } from "./drive.js";

function targetsAfter(cycles, reportsAt) {
  const scene = new Scene(resolveGuardianSettings({}));
  times(cycles, (cycle) => scene.step(reportsAt(cycle)));
  return scene.crossCheck.targets;
}

const lead = moving(60, -10);

it("an object that both channels see is one target", () => {
  expect(targetsAfter(20, (cycle) => both(lead(cycle)))).toHaveLength(1);
});

it("a radar's ghost of two cycles confirms nothing for the camera", () => {
  const reportsAt = (cycle) => (cycle < 3 ? camera : both)(lead(cycle));
  expect([5, 6].map((cycles) => targetsAfter(cycles, reportsAt).length)).toEqual([0, 1]);
});

it.each([
  [radar, camera],
  [camera, radar],
])("a lateral position that a channel has stopped giving keeps no tracks apart", (stops, other) => {
  const reportsAt = (cycle) => [
    ...having(cycle === 0 ? { lateralM: 9 } : {}, stops(lead(cycle))),
    ...having({ lateralM: 0 }, other(lead(cycle))),
  ];
  expect(targetsAfter(20, reportsAt)).toHaveLength(1);
});

it.each([
  ["rate", [60, -14], 0],
  ["lateral position", [60, -10], 2],
])(
  "of two radar tracks, one whose %s is off loses to one whose range is a little off",
  (_, state, lateralM) => {
    for (const betterM of [57, 63]) {
      const reportsAt = (cycle) => [
        ...having({ lateralM }, radar(moving(...state)(cycle))),
        ...having({ lateralM: 0 }, [...radar(moving(betterM, -10)(cycle)), ...camera(lead(cycle))]),
      ];
      expect(targetsAfter(3, reportsAt)[0].rangeM).toBeCloseTo(betterM - 1);
    }
  },
);

it.each([
  [radar, camera],
  [camera, radar],
])("a rate that has failed its check does not split an object in two", (wrong, sound) => {
  const object = moving(60, -25);
  const reportsAt = (cycle) => [...wrong([object(cycle)[0], 25]), ...sound(object(cycle))];
  expect(targetsAfter(15, reportsAt)).toHaveLength(1);
});

it("the camera leads once the radar has been silent for longer than a dropout", () => {
  const reportsAt = (cycle) => (cycle < 20 ? both : camera)(lead(cycle));
  const leads = (cycles) => targetsAfter(cycles, reportsAt).map((one) => one.leader === one.camera);
  expect([leads(24), leads(25)]).toEqual([[false], [true]]);
});

it("the nearer range is not taken from a camera that has failed", () => {
  const reportsAt = (cycle) => [...radar(lead(cycle)), ...camera([lead(cycle)[0] - 8, 10])];
  expect(targetsAfter(40, reportsAt)).toMatchObject([{ rangeM: expect.closeTo(40.5) }]);
});

it("a dispute is explained", () => {
  const told = drive(30, (cycle) => [...radar(lead(cycle)), ...camera([lead(cycle)[0] + 12, -10])]);
  expect(told.at(-1).distrusted[0].reason).toContain("the channels differ");
});

it.each([
  ["the camera gave while it saw it", ({ sensor }) => sensor === "camera"],
  ["the radar gave once", ({ sensor }, cycle) => sensor === "radar" && cycle === 0],
])("an object keeps the width that %s", (_, givesWidth) => {
  const reportsAt = (cycle) =>
    both(moving(30, -10)(cycle)).map((one) => ({
      ...one,
      lateralM: 2.05,
      widthM: givesWidth(one, cycle) ? 2.5 : 0,
    }));
  expect(drive(40, reportsAt, { ego: cruising(10, 0) }).at(-1).decision).toBe("Brake");
});
