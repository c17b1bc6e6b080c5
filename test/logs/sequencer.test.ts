import { describe, expect, test } from "vitest";
import { csv, HEADER, replay, times } from "./replay.js";

const at = (...timesS) =>
  csv(
    HEADER,
    timesS.map((timeS, i) => `${timeS},${i + 1},0`),
  );
const rangesByCycle = ({ frames }) => frames.map((f) => f.reports.map((r) => r.rangeM));

describe("recorded time", () => {
  test("a record goes to the nearest cycle from the run's first record, and gaps are empty", () => {
    expect(rangesByCycle(replay(at(5.01, 5.034, 5.036, 5.16)))).toEqual([[1, 2], [3], [], [4]]);
  });

  test("a record up to 0.1 s late is put in its cycle and counted", () => {
    const log = replay(at(0, 0.15, 0.05));
    expect(rangesByCycle(log)).toEqual([[1], [3], [], [2]]);
    expect(log.counts.lateRows).toBe(1);
  });

  test("a record more than 0.1 s late is an error", () => {
    expect(() => replay(at(0, 0.15, 0.049))).toThrow(/line 4: time runs backwards by 0.101 s/);
  });

  test("a pause of 2 s is filled with empty cycles", () => {
    const { frames, arbiters, counts } = replay(at(0.1, 2.1));
    expect([frames.length, arbiters, counts.pauses]).toEqual([41, 1, 0]);
  });

  test("a longer pause starts the arbiter afresh, and is not filled", () => {
    const { frames, arbiters, counts } = replay(at(0.1, 2.15));
    expect(frames.map((frame) => frame.timeS)).toEqual([0.1, 2.15]);
    expect([arbiters, counts.pauses]).toEqual([2, 1]);
  });

  test("milliseconds taken for seconds get a warning", () => {
    expect(replay(at(0, 50, 100, 150)).warnings).toEqual([expect.stringMatching(/milliseconds/)]);
  });

  test("each run has its own clock and its own arbiter", () => {
    const { counts, arbiters } = replay(csv(`run,${HEADER}`, "a,9,1,0", "b,0,1,0"));
    expect([counts.runs, arbiters]).toEqual([2, 2]);
  });

  test("runs that take turns are refused", () => {
    const text = csv(`run,${HEADER}`, "a,0,1,0", "b,0,1,0", "a,1,1,0");
    expect(() => replay(text)).toThrow(/line 4: run "a" comes back/);
  });

  test("a cycle takes 1,024 records and refuses the next", () => {
    expect(replay(at(...times(1024, () => 0))).reports).toHaveLength(1024);
    expect(() => replay(at(...times(1025, () => 0)))).toThrow(/line 1026: more than 1024 records/);
  });

  test("a clock that never moves is refused before the end of the file", () => {
    expect(() => replay(`${at(...times(4000, () => 0))}junk\n`)).toThrow(/more than 1024 records/);
  });
});

describe("the car's own state", () => {
  const EGO = `${HEADER},ego_speed_mps`;

  test("the speed holds between records, and over blanks and NaN", () => {
    const { frames } = replay(csv(EGO, "0,,,", "0.05,,,20", "0.15,,,", "0.2,,,NaN", "0.25,,,19"));
    expect(frames.map(({ ego }) => ego?.speedMps)).toEqual([undefined, 20, 20, 20, 20, 19]);
  });

  test("the acceleration is estimated when it has no column", () => {
    const { frames } = replay(
      csv(
        EGO,
        times(40, (i) => `${i / 20},,,${20 - (3 * i) / 20}`),
      ),
    );
    expect(frames.at(-1).ego.accelMps2).toBeCloseTo(-3, 1);
  });

  test("an arbiter that needs it is not played without it", () => {
    const { totals } = replay(csv(EGO, "0,,,", "0.1,,,20"), { needsEgo: true });
    expect(totals).toMatchObject({ notApplicableCycles: 2, cycles: 1 });
  });
});

describe("simulated sensors", () => {
  const truth = csv(`${HEADER},ego_speed_mps`, "0,30,-2,20", "0.1,29,-4,18");

  test("10 Hz truth is interpolated to 20 Hz and seen by both channels", () => {
    const { frames } = replay(truth, { sensorSeed: 1 });
    const seen = { rangeM: 29.5, rangeRateMps: -3, confidence: 0.95 };
    expect(frames).toHaveLength(3);
    expect(frames[1]).toMatchObject({
      ego: { speedMps: 19 },
      reports: [
        { sensor: "radar", ...seen },
        { sensor: "camera", ...seen },
      ],
    });
  });

  test("the seed decides the noise", () => {
    const [a, again, b] = [1, 1, 2].map((sensorSeed) => replay(truth, { sensorSeed, sensors: {} }));
    expect(again.reports).toEqual(a.reports);
    expect(b.reports).not.toEqual(a.reports);
  });

  test("two objects at one time are refused", () => {
    expect(() => replay(at(0, 0), { sensorSeed: 1 })).toThrow(/line 3: a second object/);
  });
});
