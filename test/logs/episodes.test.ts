import { expect, test } from "vitest";
import { summarise } from "../../src/lib/logs/summary.js";
import { csv, HEADER, replay, times } from "./replay.js";

/** One cycle a letter: calm, Warn or Brake. */
function play(script, speedMps = "") {
  const records = [...script].map(
    (letter, i) => `${i / 20},9,0,${".WB".indexOf(letter)},${speedMps}`,
  );
  return replay(csv(`${HEADER},object_id,ego_speed_mps`, records));
}

test("an episode outlasts 29 calm cycles and ends at 30", () => {
  expect(play(`W${".".repeat(29)}W`).episodes).toMatchObject([{ startS: 0, endS: 1.5 }]);
  expect(play(`W${".".repeat(30)}W`).episodes).toMatchObject([{ endS: 0 }, { startS: 1.55 }]);
});

test("one episode can hold many Brakes, and their time and onsets are told", () => {
  expect(summarise([play(".WBBW.BBB.B")])).toMatchObject({
    brakeEpisodes: 1,
    brakeOnsets: 3,
    brakeS: 0.3,
    warnS: 0.1,
  });
});

test("an episode that contains Brake counts as a Brake episode only", () => {
  const { totals, episodes } = play(".WBW.", 10);
  expect(totals).toMatchObject({ warnEpisodes: 0, brakeEpisodes: 1, alertCycles: 3 });
  expect(episodes).toMatchObject([
    { run: "", startS: 0.05, endS: 0.15, decision: "Brake", reason: null, egoSpeedKph: 36 },
  ]);
});

test("a Brake counts as moving above 10 km/h, and when the speed is unknown", () => {
  const moving = (speedMps) => play("B", speedMps).totals.brakeEpisodesAbove10Kph;
  expect([2.77, 2.78, ""].map(moving)).toEqual([0, 1, 1]);
});

test("10,000 episodes are listed, and any more are still counted", () => {
  const records = times(10_001, (i) => `${3 * i},9,0,1`);
  const { episodes, totals } = replay(csv(`${HEADER},object_id`, records));
  expect([episodes.length, totals.warnEpisodes]).toEqual([10_000, 10_001]);
});

test("a summary adds up the logs and gives rates by distance", () => {
  const logs = [play("WW".padEnd(100, "."), 20), play("B".padEnd(100, "."), 30)];
  expect(summarise(logs)).toEqual({
    hours: 10 / 3600,
    km: 0.25,
    warnEpisodes: 1,
    brakeEpisodes: 1,
    brakeEpisodesAbove10Kph: 1,
    warnsPer100Km: 400,
    brakesPer100Km: 400,
    warnsPer100KmUpper: expect.closeTo(4.744 * 400, 0),
    brakesPer100KmUpper: expect.closeTo(4.744 * 400, 0),
    brakeCosts: expect.objectContaining({ episodes: 1 }),
    alertS: 0.15,
    alertShare: 0.015,
    warnS: 0.1,
    brakeS: 0.05,
    brakeOnsets: 1,
    trackedS: 10,
    trackedShare: 1,
    speedlessS: 0,
    notApplicableS: 0,
  });
});

test("with no own speed there is no distance and no rate", () => {
  expect(summarise([play("W.")])).toMatchObject({ km: null, warnsPer100Km: null, speedlessS: 0.1 });
});

test("episodes at an unknown speed are counted, but in no rate by distance", () => {
  const logs = [play("W".padEnd(250, "."), 20), play(`B${".".repeat(30)}W`)];
  expect(summarise(logs)).toMatchObject({
    km: 0.25,
    warnEpisodes: 2,
    brakeEpisodes: 1,
    warnsPer100Km: 400,
    brakesPer100Km: 0,
  });
});
