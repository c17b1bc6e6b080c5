import { describe, expect, it } from "vitest";
import {
  both,
  camera,
  confirmedAt,
  drive,
  lastCycleOf,
  moving,
  radar,
  tracksAfter,
} from "./drive.js";

const object = moving(60, -10);

/** One letter a cycle: r for radar, c for camera, b for both, and a dot for neither. */
const SEEN = { r: radar, c: camera, b: both, ".": () => [] };
const watch = (pattern, path = object, options = {}) =>
  drive(pattern.length, (cycle) => SEEN[pattern[cycle]](path(cycle)), options);

describe("a track is confirmed", () => {
  it.each([
    ["by three sightings from each channel", "bbbb", 2],
    ["by three from each, though never in the same cycle", "rcrcrcr", 5],
    ["by eight from the radar alone", "rrrrrrrrr", 7],
    ["by eight from the camera alone", "ccccccccc", 7],
    ["no sooner for two sightings from the second channel", "bbrrrrrrr", 7],
    ["across a silence of four cycles", "bb....bb", 6],
    ["only afresh after a silence of five", "bb.....bbbb", 9],
  ])("%s", (_, pattern, cycle) => {
    expect(confirmedAt(watch(pattern))).toBe(cycle);
  });

  it("with a channel's older sightings only if its silence was short", () => {
    expect(confirmedAt(watch("ccrrrrccc"))).toBe(6);
    expect(confirmedAt(watch("ccrrrrrccc"))).toBe(9);
  });

  it("on one channel's word only outside the bumper zone", () => {
    expect(confirmedAt(watch("r".repeat(20), moving(1.51, -0.5, 7)))).toBe(7);
    expect(confirmedAt(watch("r".repeat(20), moving(1.49, -0.5, 7)))).toBe(-1);
    expect(confirmedAt(watch("r".repeat(20), () => [1.5, 0]))).toBe(-1);
  });

  it("inside the bumper zone when both channels see it", () => {
    expect(confirmedAt(watch("bbb", moving(0.5, -0.5)))).toBe(2);
  });
});

describe("a track that is no longer seen", () => {
  const vanishAt = (rangeM, rateMps, options = {}) =>
    watch("b".repeat(20) + ".".repeat(60), moving(rangeM, rateMps, 19), options);

  it("holds its decision for ten cycles and then ends", () => {
    const told = vanishAt(13, -10);
    expect(lastCycleOf("Brake", told)).toBe(19 + 10);
    expect(told[30]).toMatchObject({ decision: "NoAction", track: null });
  });

  it("ends after four cycles if it was never confirmed", () => {
    const glimpse = (cycle) => (cycle === 0 ? radar(object(0)) : []);
    expect([5, 6].map((cycles) => tracksAfter(cycles, glimpse).length)).toEqual([1, 0]);
  });

  it("raises no alert while it coasts across a threshold", () => {
    const told = vanishAt(25.6, -10);
    expect(told[29].track.rangeM).toBeCloseTo(20.6);
    expect(lastCycleOf("Warn", told)).toBe(-1);
  });

  it("is taken up again, with no new confirmation, after ten cycles", () => {
    const told = watch("bbb..........r");
    expect(told.at(-1).track).toMatchObject({ id: told[2].track.id, coasting: false });
  });

  it("holds Brake for thirty cycles if it was lost inside the blind zone", () => {
    expect(lastCycleOf("Brake", vanishAt(5.99, -10))).toBe(19 + 30);
    expect(lastCycleOf("Brake", vanishAt(6, -10))).toBe(19 + 10);
  });

  it("holds a mere Warn no longer inside the blind zone than outside", () => {
    expect(lastCycleOf("Warn", vanishAt(4, -2))).toBe(19 + 10);
  });

  it("never ends sooner for being in the blind zone", () => {
    const told = vanishAt(5, -10, { settings: { blindZoneCycles: 2 } });
    expect(lastCycleOf("Brake", told)).toBe(19 + 10);
  });
});

describe("a reading that repeats exactly", () => {
  it.each([
    [0.3, 7],
    [-0.3, 7],
    [0.31, -1],
    [-0.31, -1],
  ])("at a rate of %s m/s confirms a track in cycle %s (-1 is never)", (rateMps, cycle) => {
    expect(confirmedAt(watch("r".repeat(30), () => [20, rateMps]))).toBe(cycle);
  });

  it("is believed at contact, so Brake stays", () => {
    for (const seen of ["b", "r", "c"]) {
      const told = watch(seen.repeat(200), moving(15, -15));
      expect(told.slice(7).filter(({ decision }) => decision !== "Brake")).toEqual([]);
      expect(told.at(-1).track.coasting).toBe(false);
    }
  });

  it("is believed from both channels for a steady gap", () => {
    expect(watch("b".repeat(60), () => [20, 0]).at(-1)).toMatchObject({
      track: { backedBy: ["radar", "camera"], coasting: false },
      channels: { radar: "ok", camera: "ok" },
    });
  });

  it.each([
    ["radar", radar, "camera", camera],
    ["camera", camera, "radar", radar],
  ])("is not believed from the %s while the other channel moves", (name, stuck, other, live) => {
    const told = drive(30, (cycle) => [...stuck([20, 0]), ...live([20 + cycle / 1000, 0])]).at(-1);
    expect(told.channels).toEqual({ [name]: "frozen", [other]: "ok" });
  });

  it("is no repeat if either the range or the rate has changed", () => {
    expect(confirmedAt(watch("r".repeat(9), (cycle) => [20 - cycle / 10, -2]))).toBe(7);
    expect(confirmedAt(watch("r".repeat(9), (cycle) => [20, -2 - cycle / 1000]))).toBe(7);
  });
});

describe("a channel whose range does not bear out its rate", () => {
  const claiming = (rateMps) => watch("r".repeat(200), (cycle) => [30 + cycle / 1e4, rateMps]);

  it.each([-3, 3])("has a rate of %s m/s mended", (rateMps) => {
    expect(claiming(rateMps).at(-1).track.rangeRateMps).toBeCloseTo(0, 1);
  });

  it("is believed while the slip could be noise", () => {
    expect(claiming(-1.5).at(-1).track.rangeRateMps).toBeLessThan(-1.3);
  });
});

describe("one channel's word", () => {
  const other = (cycle) => radar(moving(200, 1)(cycle));

  it("counts at half the cycle rate, while it reports other things in between", () => {
    const reportsAt = (cycle) => [
      ...other(cycle),
      ...(cycle % 2 ? [] : radar(moving(20, -10)(cycle))),
    ];
    expect(drive(20, reportsAt).findIndex(({ decision }) => decision !== "NoAction")).toBe(14);
  });

  it("falls by two sightings for each cycle of a gap but the first", () => {
    const reportsAt = (cycle) => [...other(cycle), ...(cycle < 5 ? radar(object(cycle)) : [])];
    const unconfirmed = (cycles) =>
      tracksAfter(cycles, reportsAt).find(({ silentCycles }) => silentCycles > 0);
    expect([6, 7, 8, 9].map((cycles) => unconfirmed(cycles).netSightings)).toEqual([5, 3, 1, 0]);
  });

  it("does not add up when it mostly overlooks the object", () => {
    const reportsAt = (cycle) => [...other(cycle), ...(cycle % 3 ? [] : radar(object(cycle)))];
    expect(tracksAfter(60, reportsAt).filter(({ confirmed }) => confirmed)).toHaveLength(1);
  });
});

describe("a report's stated error", () => {
  it.each([
    [{ rangeSdM: 3 }, [48, -10]],
    [{ rateSdMps: 2 }, [40, -16]],
  ])("of %j widens the gate to take in %j", (stated, state) => {
    const countWith = (fields) =>
      tracksAfter(41, (cycle) =>
        cycle < 40 ? radar(object(cycle)) : radar(state).map((r) => ({ ...r, ...fields })),
      ).length;
    expect([countWith({}), countWith(stated)]).toEqual([2, 1]);
  });
});

describe("a report's age", () => {
  it("is allowed for, behind a steady lead and a braking one", () => {
    for (const accelMps2 of [0, -4]) {
      const lead = moving(40, -10, 60, accelMps2);
      const late = (cycle) => radar(lead(cycle - 4)).map((r) => ({ ...r, ageS: 0.2 }));
      const { rangeM, rangeRateMps } = drive(61, late).at(-1).track;
      expect([rangeM, rangeRateMps]).toEqual([expect.closeTo(40, 1), expect.closeTo(-10, 1)]);
    }
  });
});

describe("what the radar alone sees", () => {
  const isSceneryAfter = (cycles, stateAt) =>
    tracksAfter(cycles, (cycle) => radar(stateAt(cycle)), {}, { speedMps: 10 })[0].mayBeScenery;

  it.each([
    [2.6, 8, false],
    [2.6, 7, true],
    [2.4, 8, true],
    [-9, 8, true],
  ])("at %s m/s of its own for %s sightings may be scenery: %s", (speedMps, cycles, expected) => {
    expect(isSceneryAfter(cycles, moving(50, speedMps - 10))).toBe(expected);
  });
});

describe("a channel that repeats a range of 0", () => {
  it("is not frozen, though the other's reading changes", () => {
    const told = drive(30, (cycle) => [...radar([0, -5]), ...camera([0, -5 - cycle / 1000])]);
    expect(told.at(-1).channels.radar).toBe("ok");
  });
});
