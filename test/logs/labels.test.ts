import { expect, test } from "vitest";
import { parseLabels } from "../../src/lib/logs/labels/label-file.js";
import { scoreLabels } from "../../src/lib/logs/labels/label-score.js";
import { csv, HEADER, replay } from "./replay.js";

/** Each run is a letter for each half second: calm, Warn or Brake. */
function score(runs, table, timeOf = (timeS) => timeS) {
  const records = Object.entries(runs).flatMap(([run, script]) =>
    [...script].map((letter, i) => `${run},${timeOf(i / 2)},9,0,${".WB".indexOf(letter)}`),
  );
  const labels = parseLabels("labels.csv", table);
  return scoreLabels(labels, [replay(csv(`run,${HEADER},object_id`, records), { labels })]);
}

test("events are caught or missed, with their warning time, and other alerts are false", () => {
  const runs = { a: "B.....WB.........W", b: "........", c: "W" };
  expect(score(runs, "run,from_s,to_s\nA,2.5,4\n,6,7\nb,1,2")).toMatchObject({
    events: 3,
    caught: 1,
    braked: 1,
    warningS: { median: 1 },
    afterStartS: { median: 0.5 },
    falseWarns: 2,
    falseBrakes: 1,
    earlyEpisodes: 0,
    brakesBegunBefore: 1,
    brakesEndedBefore: 1,
    alertShareBefore: 1 / 70,
    windows: [{ run: "a", firstAlertS: 3, firstBrakeS: 3.5 }, { firstAlertS: null }, { run: "b" }],
  });
});

test("an arbiter that never stops alerting catches the event, but is seen to begin early", () => {
  expect(score({ a: "BBBBBB" }, "from_s,to_s\n1,2")).toMatchObject({
    caught: 1,
    earlyEpisodes: 1,
    brakesBegunBefore: 1,
    brakesEndedBefore: 0,
  });
});

test("a window that no log reaches is named, and is not caught", () => {
  const table = "file,run,from_s,to_s\nlog,a,0,1\nlog.csv,a,50,60\nlog,z,0,1\nother,a,0,1";
  expect(score({ a: "WW" }, table)).toMatchObject({
    events: 4,
    caught: 1,
    unreachedLines: [3, 4, 5],
  });
});

test("timestamps in the labels meet timestamps in the log", () => {
  const table = "from_s,to_s\n2024-03-05T13:00:01+01:00,2024-03-05T12:00:02Z";
  const { windows } = score({ a: "...W." }, table, (timeS) => `2024-03-05T12:00:0${timeS}Z`);
  expect(windows).toMatchObject([{ fromS: 1, toS: 2, firstAlertS: 1.5 }]);
});

test.each([
  ["from_s,to_s\n0,1", /line 2 of the labels fits both run a and run b/],
  ["start,end\n0,1", /no column from_s, to_s .* labels need/],
  ["from_s,to_s\n2,1", /line 2: a window needs/],
  ["from_s,to_s\n2,", /line 2: a window needs/],
  ["from_s,to_s\n1,2\n1,2", /line 3: this window is on line 2 already/],
  ["from_s,to_s\n", /no records/],
])("the labels %j are refused", (table, message) => {
  expect(() => score({ a: "W", b: "W" }, table)).toThrow(message);
});
