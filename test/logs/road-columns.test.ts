import { expect, test } from "vitest";
import { logOf } from "../../src/lib/logs/write-log.js";
import { csv, HEADER, replay } from "./replay.js";

const ROAD = csv(
  `${HEADER},ego_speed_mps,lateral_m,width_m,age_s,range_sd_m,rate_sd_mps,ego_yaw_rate_radps,radar_status,camera_status`,
  "0,30,-5,20,3.5,1.7,0.1,0.3,0.15,0.02,OK,",
  "0,40,-5,20,,,,,,,,blind",
  "0.1,39,-5,20,-1.8,-1,NaN,,,,,",
);

/** What each call of `step` was given. */
function steps(text, allLanes) {
  const given = [];
  const step = (reports, ego, status) => {
    given.push({ reports, ego, status });
    return "NoAction";
  };
  return { given, ...replay(text, { create: () => ({ allLanes, step }) }) };
}

const seen = { sensor: "radar", objectId: 0, rangeRateMps: -5, confidence: 1 };

test("an arbiter that asks for all lanes gets every report, with all that the log says of it", () => {
  const { given, counts } = steps(ROAD, true);
  const details = { lateralM: 3.5, widthM: 1.7, ageS: 0.1, rangeSdM: 0.3, rateSdMps: 0.15 };
  expect(given[0]).toStrictEqual({
    reports: [
      { ...seen, rangeM: 30, ...details },
      { ...seen, rangeM: 40 },
    ],
    ego: { speedMps: 20, accelMps2: 0, yawRateRadps: 0.02 },
    status: { radar: "ok", camera: "blind" },
  });
  expect(given[2].reports).toStrictEqual([{ ...seen, rangeM: 39, lateralM: -1.8 }]);
  expect(counts.outOfPath).toBe(0);
});

test("any other gets those within 1.8 m, and the rest are counted", () => {
  const { given, counts } = steps(ROAD, undefined);
  expect(given.map(({ reports }) => reports.map((r) => r.rangeM))).toEqual([[40], [], [39]]);
  expect(counts.outOfPath).toBe(1);
});

test("the yaw rate holds, and a status lasts until the next cycle that has records", () => {
  const { given } = steps(ROAD, true);
  expect(given.map(({ ego }) => ego.yawRateRadps)).toEqual([0.02, 0.02, 0.02]);
  expect(given.map(({ status }) => status?.camera)).toEqual(["blind", "blind", undefined]);
});

test("a written log gives the arbiter the same input again", () => {
  const { given, frames } = steps(ROAD, true);
  expect(steps(logOf(frames, "1"), true).given).toStrictEqual(given);
});

test("a class is read in any letter case, and one that is not ours is unknown, with a warning", () => {
  const classes = [" Pedestrian", "CYCLIST", "vehicle", "", "Unknown", "truck"];
  const text = csv(
    `${HEADER},Object_Class`,
    ...classes.map((name, i) => `${i / 20},${30 - i / 4},-5,${name}`),
  );
  const { given, frames, warnings } = steps(text, true);
  expect(given.map(({ reports }) => reports[0].objectClass)).toEqual([
    "pedestrian",
    "cyclist",
    "vehicle",
    undefined,
    undefined,
    undefined,
  ]);
  expect(warnings).toContain(
    'a class other than vehicle, pedestrian or cyclist counts as unknown, such as "truck" on line 7. Use those words, or leave the column unread with --column object_class=',
  );
  expect(steps(logOf(frames, "1"), true).given).toStrictEqual(given);
});
