import { describe, expect, it } from "vitest";
import { both, camera, drive, having, moving, radar, times, tracksAfter } from "./drive.js";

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
    expect(seen(thenReport([50], [53.6]))).toEqual([true]);
    expect(seen(thenReport([50], [53.9]))).toEqual([false, true]);
  });

  it("gates on rate as well as range", () => {
    const withRate = (rateMps) =>
      tracksAfter(41, (cycle) => radar(cycle < 40 ? at(50)(cycle) : [50, rateMps]));
    expect(seen(withRate(-7.3))).toEqual([true]);
    expect(seen(withRate(-6.5))).toEqual([false, true]);
  });

  it("gives the camera its own, wider gate", () => {
    const withCameraAt = (state) =>
      tracksAfter(41, (cycle) => (cycle < 40 ? radar(at(50)(cycle)) : camera(state)));
    expect(seen(withCameraAt([57.1, -10]))).toEqual([true]);
    expect(seen(withCameraAt([50, -4.7]))).toEqual([true]);
    expect(seen(withCameraAt([57.5, -10]))).toEqual([false]);
    expect(seen(withCameraAt([50, -4.2]))).toEqual([false]);
  });

  it("gives a reading to the nearer of two tracks", () => {
    expect(seen(thenReport([50, 53], [51.4]))).toEqual([true, false]);
    expect(seen(thenReport([50, 53], [51.6]))).toEqual([false, true]);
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
    const tracks = tracksAfter(41, (cycle) => [...both(fast(cycle)), ...both(slow(cycle))]);
    expect(tracks.map(({ id }) => id)).toEqual([1, 2]);
    expect(rangesOf(tracks)).toEqual([30, 45]);
  });
});

describe("twin tracks", () => {
  const countFor = (state) => tracksAfter(1, () => [...radar([50, -10]), ...radar(state)]).length;

  it("become one within 1 m and 1 m/s, and not otherwise", () => {
    const states = [
      [50.99, -10],
      [51, -10],
      [50, -9.01],
      [50, -9],
    ];
    expect(states.map(countFor)).toEqual([1, 2, 1, 2]);
  });

  it("do not keep a radar that doubles its objects from confirming them", () => {
    const doubled = (cycle) => [...radar(at(50)(cycle)), ...radar(at(50.3)(cycle))];
    expect(tracksAfter(12, doubled)).toMatchObject([{ id: 1, confirmed: true }]);
  });

  // A narrow gate keeps the two apart until the newer drifts to within 1 m, in cycle 20.
  const settings = { gateSd: 1, radarRangeSdM: 0.1, cameraRangeSdM: 0.1, agreedSightings: 2 };
  const older = moving(15, -10, 20);
  const newer = moving(14.01, -9.6, 20);
  const pair =
    (seeOlder, newerObject = newer) =>
    (cycle) => [...seeOlder(cycle), ...(cycle >= 5 ? both(newerObject(cycle)) : [])];

  it("keep the older track, which takes over a more severe alert", () => {
    // Only the newer is under the soft threshold by cycle 20, when the two become one.
    const nearer = moving(4.01, -2.9, 20);
    const reportsAt = pair((cycle) => both(moving(5, -3.3, 20)(cycle)), nearer);
    const told = drive(21, reportsAt, { settings: { ...settings, warnTtcS: 1.49, brakeTtcS: 1 } });
    expect(told[19]).toMatchObject({ decision: "Warn", track: { id: 2 } });
    expect(told[20]).toMatchObject({ decision: "Warn", track: { id: 1 } });
  });

  it("never give up a confirmed track for an unconfirmed one", () => {
    const tracks = tracksAfter(
      21,
      pair((cycle) => radar(older(cycle))),
      {
        ...settings,
        loneSightings: 50,
      },
    );
    expect(tracks).toMatchObject([{ confirmed: false }, { confirmed: true }]);
  });

  it("never give up a track that is seen for one that is coasting", () => {
    const tracks = tracksAfter(
      21,
      pair((cycle) => (cycle < 18 ? both(older(cycle)) : [])),
      settings,
    );
    expect(seen(tracks)).toEqual([false, true]);
  });
});

describe("the number of tracks", () => {
  const queue = (count, cycle) => times(count, (i) => both(at(100 + 20 * i)(cycle))).flat();
  const storm = (cycle) =>
    times(64, (i) => [
      ...radar([1 + 20 * i, -100 - 40 * (cycle % 20)]),
      ...camera([1 + 20 * i, -120 - 40 * (cycle % 20)]),
    ]).flat();

  it("is at most 64 confirmed, and those are the most urgent", () => {
    const confirmed = tracksAfter(7, (cycle) => queue(74, cycle).slice(cycle < 4 ? 20 : 0)).filter(
      (t) => t.confirmed,
    );
    expect(rangesOf(confirmed).toSorted((a, b) => a - b)).toEqual(
      times(64, (i) => at(100 + 20 * i)(6)[0]),
    );
  });

  it("is at most 64 unconfirmed in a storm of ghosts, oldest first", () => {
    const ids = tracksAfter(12, storm).map(({ id }) => id);
    expect(ids).toHaveLength(64);
    expect(ids).toEqual(ids.toSorted((a, b) => a - b));
  });

  it("has room for a confirmed track in a storm of more urgent ghosts", () => {
    const told = drive(20, (cycle) => (cycle < 10 ? both(moving(25, -10)(cycle)) : storm(cycle)));
    expect(told.at(-1)).toMatchObject({ decision: "Warn", track: { id: 1 } });
  });

  it("has room for a new threat in dense traffic", () => {
    const threat = moving(14, -12, 10);
    const told = drive(13, (cycle) => [
      ...queue(60, cycle),
      ...(cycle >= 10 ? both(threat(cycle)) : []),
    ]);
    expect(told.at(-1).decision).toBe("Brake");
  });
});

describe("a camera reading that fits no track", () => {
  const radarTrack = at(50);
  const countWith = (state, more = {}, radarAt = radarTrack) =>
    tracksAfter(41, (cycle) => [
      ...having({ lateralM: 0 }, radar(radarAt(cycle))),
      ...(cycle === 40 ? having(more, camera(state)) : []),
    ]).length;

  it("is a poor view of the radar's object within 30% of its range and in its lane", () => {
    expect([34.1, 34, 65.9, 66].map((m) => countWith([m, 5]))).toEqual([1, 2, 1, 2]);
    expect([1.4, -1.5].map((lateralM) => countWith([50, 5], { lateralM }))).toEqual([1, 2]);
  });

  it("is not explained away by a radar whose own numbers do not add up", () => {
    expect(countWith([50, 5], {}, (cycle) => [50 + cycle / 1000, -3])).toBe(2);
  });

  it("is another object if the camera sees the radar's too", () => {
    const reportsAt = (cycle) => [...both(radarTrack(cycle)), ...camera(moving(45, 0)(cycle))];
    expect(tracksAfter(41, reportsAt)).toHaveLength(2);
  });

  it("keeps a sound track that is older than the radar's", () => {
    const reportsAt = (cycle) => [
      ...camera(moving(45, 0.1)(cycle)),
      ...(cycle > 20 ? radar(radarTrack(cycle)) : []),
    ];
    expect(tracksAfter(41, reportsAt).map(({ id }) => id)).toEqual([1, 2]);
  });
});

describe("objects side by side", () => {
  it("are twins only within 1 m", () => {
    const countFor = (apartM) =>
      tracksAfter(1, () =>
        [0, apartM].flatMap((lateralM) => having({ lateralM }, radar([50, -10]))),
      ).length;
    expect([0.99, 1].map(countFor)).toEqual([1, 2]);
  });

  it("keep a track each, though their range and rate are the same", () => {
    const reportsAt = (cycle) =>
      [2.3, 0].flatMap((lateralM) => having({ lateralM }, both(at(50)(cycle))));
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
