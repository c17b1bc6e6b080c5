import { describe, expect, test } from "vitest";
import { approachMessages, bag, BAG_OPTIONS, replayFiles } from "./formats/files.js";
import { csv, replay, times } from "./replay.js";

const HEADER = "time_s,object_id,range_m,range_rate_mps,lateral_m";
/** The lead's range in each cycle, or null. `recordsAt` gives those of a tenth of a second. */
const leadIn = (recordsAt) =>
  replay(csv(HEADER, times(21, (i) => recordsAt(i / 10, i)).flat()), { sensorSeed: 1 }).frames.map(
    ({ truth }) => truth?.rangeM ?? null,
  );

describe("as the truth about one lead", () => {
  test.each([
    ["just after it", 2, 0.001],
    ["at its time", 2, 0],
    ["under its id", 1, 0.001],
  ])("a neighbour's record %s does not erase it", (_, id, laterS) => {
    const ranges = leadIn((t) => [`${t},1,30,0,0`, `${t + laterS},${id},30,0,3.6`]);
    expect(ranges).toEqual(Array(41).fill(30));
  });

  test("a lead that steps out of the lane has gone, however briefly", () => {
    const ranges = leadIn((t, i) => [`${t},1,30,0,${i === 10 ? 1.9 : 1.7}`]);
    expect(ranges.slice(19, 23)).toEqual([30, null, null, 30]);
  });

  test("no lead is made up between one that has gone and the next", () => {
    const ranges = leadIn((t, i) => [
      `${t},${i < 10 ? "1,30,0,0" : i < 15 ? "2,9,0,4" : "3,80,0,0"}`,
    ]);
    expect(new Set(ranges.slice(20, 30))).toEqual(new Set([null]));
    expect(new Set(ranges)).toEqual(new Set([30, null, 80]));
  });

  test("neighbours at the end of a log still fill its time", () => {
    expect(leadIn((t, i) => [`${t},${i < 18 ? "1,30,0,0" : "2,9,0,4"}`])).toHaveLength(41);
  });

  test("two objects in path that take turns are refused", () => {
    expect(() => leadIn((t) => [`${t},1,30,0,0`, `${t + 0.099},2,80,0,0`])).toThrow(
      /a second object/,
    );
    expect(() => leadIn((t) => [`${t},1,30,0,0`, `${t + 0.001},2,80,0,0`])).toThrow(
      /a second object/,
    );
  });

  test("the car's speed at the time of the lead's first message is no second object", async () => {
    const files = { "a.mcap": await bag(approachMessages()) };
    const { frames } = await replayFiles(files, BAG_OPTIONS, { sensorSeed: 1 });
    expect(frames.slice(1).map(({ truth }) => truth.rangeM)).toEqual(
      times(99, (i) => expect.closeTo(89.25 - 0.75 * i, 3)),
    );
  });
});
