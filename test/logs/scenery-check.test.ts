import { expect, test } from "vitest";
import { Random } from "../../src/lib/sim/random.js";
import { csv, replay, times } from "./replay.js";

const HEADER = "time_s,object_id,range_m,range_rate_mps,lateral_m,ego_speed_mps,ego_yaw_rate_radps";

/** 15 s at 20 m/s past posts 6 m apart, on a bend. Each is numbered by its place in the list. */
function pastPosts({
  speed = 1,
  yaw = 1,
  side = 1,
  yawOffset = 0,
  turnRadps = 0.05,
  order = (list) => list,
} = {}) {
  const random = new Random(1, "sensors");
  const rows = times(300, (cycle) => {
    const posts = times(10, (i) => 5 + 6 * (i + 1) - (cycle % 6));
    return order(posts, cycle).map((rangeM, slot) => {
      const lateralM = -1 + (turnRadps * rangeM ** 2) / 40 + 0.03 * random.normal();
      return [
        cycle / 20,
        slot,
        rangeM + 0.1 * random.normal(),
        -20,
        side * lateralM,
        20 * speed,
        yaw * turnRadps + yawOffset,
      ].join();
    });
  });
  return replay(csv(HEADER, rows.flat())).warnings;
}

test.each([
  ["sorted by range", (posts) => posts],
  [
    "in another order each cycle",
    (posts, cycle) => [...posts.slice(cycle % 7), ...posts.slice(0, cycle % 7)],
  ],
])("slot numbers as ids, %s, give no warning", (_, order) => {
  expect(pastPosts({ order, turnRadps: 0 })).toEqual([]);
  expect(pastPosts({ order })).toEqual([]);
});

test.each([
  [{ speed: 3.6 }, "--column ego_speed_mps=ego_speed_mps:km/h"],
  [{ speed: 2.237 }, "--column ego_speed_mps=ego_speed_mps:mph"],
  [{ yaw: 57.3 }, "--column ego_yaw_rate_radps=ego_yaw_rate_radps:deg/s"],
  [{ yaw: -1 }, "--column ego_yaw_rate_radps=ego_yaw_rate_radps:-rad/s"],
  [{ side: -1 }, "--column lateral_m=lateral_m:-m"],
])("%j gets a warning with its cure", (slip, cure) => {
  expect(pastPosts(slip)).toEqual([expect.stringContaining(cure)]);
});

test("a speedometer that reads high, or a gyro with an offset, gets none", () => {
  expect([pastPosts({ speed: 1.05 }), pastPosts({ turnRadps: 0, yawOffset: 0.03 })]).toEqual([
    [],
    [],
  ]);
});

test("one slower car is no sign of km/h, unless the speed is past belief", () => {
  const warningsAt = (speed) =>
    replay(
      csv(
        HEADER,
        times(100, (i) => `${i / 20},1,${150 - (speed * i) / 72},${-speed / 3.6},0,${speed},0`),
      ),
    ).warnings;
  expect([warningsAt(30), warningsAt(72)]).toEqual([[], [expect.stringContaining(":km/h")]]);
});

test.each([
  [80, []],
  [90, [expect.stringMatching(/over 300 km\/h for 5.0 s.*ego_speed_mps=ego_speed_mps:km\/h/)]],
])("with nothing at rest, a speed of %s m/s has the warnings %j", (speedMps, warnings) => {
  const records = times(100, (i) => `${i / 20},${60 + i / 100},0.2,${speedMps}`);
  const log = replay(csv("time_s,range_m,range_rate_mps,ego_speed_mps", records));
  expect(log.warnings).toEqual(warnings);
});
