import { describe, expect, it } from "vitest";
import { both, drive, having, moving, radar, times, tracksAfter } from "./drive.js";

const at = (rangeM) => moving(rangeM, -10, 40);
const seen = (tracks) => tracks.map((track) => track.silentCycles === 0);
const rangesOf = (tracks) => tracks.map(({ motion }) => motion.rangeM);

/** The radar follows objects to the given ranges, but in the last cycle reports `lastRanges`. */
const thenReport = (ranges, lastRanges) =>
  tracksAfter(41, (cycle) =>
    (cycle < 40 ? ranges : lastRanges).flatMap((m) => radar(at(m)(cycle))),
  );

describe("association", () => {
  it("gives a track a reading inside its gate, and starts a new track outside it", () => {
    // 4.5 SD is 3.6 m of radar noise, and a little more for the track's own uncertainty.
    expect(seen(thenReport([50], [46.3]))).toEqual([true]);
    expect(seen(thenReport([50], [46.1]))).toEqual([false, true]);
  });

  it("measures from the last reading too, but only in the very next cycle", () => {
    expect(seen(thenReport([50], [54.2]))).toEqual([true]);
    const afterGap = (cycle) => (cycle === 39 ? [] : radar(at(cycle < 40 ? 50 : 54.2)(cycle)));
    expect(seen(tracksAfter(41, afterGap))).toEqual([false, true]);
  });

  it("gates on rate as well as range", () => {
    const withRate = (rateMps) =>
      tracksAfter(41, (cycle) => radar(cycle < 40 ? at(50)(cycle) : [50, rateMps]));
    expect(seen(withRate(-7.3))).toEqual([true]);
    expect(seen(withRate(-6.5))).toEqual([false, true]);
  });

  it("gates on the lateral position, more widely far off", () => {
    const steppingAside = (rangeM, lateralM) =>
      tracksAfter(41, (cycle) =>
        having({ lateralM: cycle < 40 ? 0 : lateralM }, radar(moving(rangeM, -1, 40)(cycle))),
      );
    expect(seen(steppingAside(10, 0.9))).toEqual([true]);
    expect(seen(steppingAside(10, 1.5))).toEqual([false, true]);
    expect(seen(steppingAside(100, 1.5))).toEqual([true]);
  });

  it("gives a reading to the nearer of two tracks", () => {
    expect(seen(thenReport([50, 53], [51.4]))).toEqual([true, false]);
    expect(seen(thenReport([50, 53], [51.8]))).toEqual([false, true]);
  });

  it.each([[[50, 51.4]], [[51.6, 53]]])(
    "sends the worse of %j to its second choice when both prefer one track",
    (readings) => {
      const tracks = thenReport([50, 53], readings);
      expect(seen(tracks)).toEqual([true, true]);
      expect(rangesOf(tracks)).toContainEqual(expect.closeTo(readings[0] === 50 ? 50 : 53, 9));
    },
  );

  it("starts a track from a reading that loses its only choice", () => {
    expect(rangesOf(thenReport([50], [48, 50]))).toEqual([50, 48]);
    expect(rangesOf(thenReport([50], [50, 52]))).toEqual([50, 52]);
  });

  it("prefers a confirmed track to a nearer one that is new", () => {
    const ranges = (cycle) => ({ 39: [50, 52], 40: [51.9] })[cycle] ?? [50];
    const tracks = tracksAfter(41, (cycle) => ranges(cycle).flatMap((m) => radar(at(m)(cycle))));
    expect(seen(tracks)).toEqual([true, false]);
  });

  it("keeps two objects apart as they pass through one range", () => {
    const [fast, slow] = [moving(50, -20, 20), moving(50, -5, 20)];
    const tracks = tracksAfter(41, (cycle) => [...radar(fast(cycle)), ...radar(slow(cycle))]);
    expect(tracks.map(({ id }) => id)).toEqual([1, 2]);
    expect(rangesOf(tracks)).toEqual([30, 45]);
  });
});

it("a radar that doubles its objects still confirms them", () => {
  const doubled = (cycle) => [...radar(at(50)(cycle)), ...radar(at(50.3)(cycle))];
  expect(tracksAfter(8, doubled).map(({ confirmed }) => confirmed)).toEqual([true, true]);
});

it("a new threat is found in dense traffic", () => {
  const queue = (cycle) => times(70, (i) => both(at(100 + 20 * i)(cycle))).flat();
  const threat = (cycle) => (cycle >= 10 ? both(moving(14, -12, 10)(cycle)) : []);
  expect(drive(13, (cycle) => [...queue(cycle), ...threat(cycle)]).at(-1).decision).toBe("Brake");
});

describe("objects side by side", () => {
  it("keep a track each, though their range and rate are the same", () => {
    const reportsAt = (cycle) =>
      [2.3, 0].flatMap((lateralM) => having({ lateralM }, radar(at(50)(cycle))));
    expect(tracksAfter(20, reportsAt).map(({ lateral }) => lateral.lateralM)).toEqual([0, 2.3]);
  });

  it("cannot crowd out the lead from the roadside, however many and urgent", () => {
    const roadside = (cycle) =>
      times(80, (i) => having({ lateralM: 5.1 + 3 * i }, both(moving(20, -30)(cycle)))).flat();
    const told = drive(6, (cycle) => [
      ...roadside(cycle).slice(cycle < 3 ? 20 : 0),
      ...both(moving(10, -8)(cycle)),
    ]);
    expect(told.at(-1).decision).toBe("Brake");
  });
});
