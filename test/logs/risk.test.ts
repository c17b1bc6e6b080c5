import { describe, expect, test } from "vitest";
import { judgeRate } from "../../src/lib/logs/rate-target.js";
import { summarise } from "../../src/lib/logs/summary.js";
import { formatBound } from "../../src/lib/report/format.js";
import { describeRisk } from "../../src/lib/report/risk-report.js";
import { injuryRisk } from "../../src/lib/risk/injury.js";
import { poissonUpper } from "../../src/lib/statistics/poisson.js";
import { csv, replay, times } from "./replay.js";

/** Behind a lead that drifts off, so that the log can be judged. `answerAt` is given the time. */
function drive(kph, lengthS, answerAt = () => "NoAction") {
  const speedAt = typeof kph === "function" ? kph : () => kph;
  const records = times(
    10 * lengthS,
    (i) => `${i / 10},${30 + i / 1e4},0.001,${speedAt(i / 10) / 3.6}`,
  );
  const create = () => {
    let cycle = 0;
    return { step: () => answerAt(cycle++ / 20) };
  };
  return replay(csv("time_s,range_m,range_rate_mps,ego_speed_mps", records), { create });
}

const brakeFor =
  (lengthS, answer = "Brake") =>
  (timeS) =>
    timeS >= 1 && timeS < 1 + lengthS ? answer : "NoAction";

describe("how rare", () => {
  test.each([
    [0, 2.996],
    [1, 4.744],
    [3, 7.754],
  ])("%s events bound the mean at %s", (events, upper) => {
    expect(poissonUpper(events, 0.95)).toBeCloseTo(upper, 3);
  });

  const overKm = (km, changes = {}) => {
    const log = drive(100, 5);
    const exposure = { distanceM: 1000 * km, opening: String(km) };
    return { ...log, exposure, totals: { ...log.totals, distanceM: 1000 * km, ...changes } };
  };

  test("no Brake in 852 km shows only that the rate is under 0.352 per 100 km", () => {
    expect(formatBound(summarise([overKm(852)]).brakesPer100KmUpper)).toBe("0.352");
  });

  test("one in 10,000 km takes 29,957 km with none", () => {
    const judge = (km) => judgeRate("Brake", 0.01, [overKm(km)], false);
    expect(judge(852)).toMatchObject({
      status: "inconclusive",
      moreKm: expect.closeTo(29_957 - 852, 0),
    });
    expect([judge(29_957).status, judge(29_958).status]).toEqual(["inconclusive", "met"]);
  });

  test("an arbiter that brakes too often misses the target", () => {
    expect(judgeRate("Brake", 0.1, [overKm(852, { brakeEpisodes: 1 })], false).status).toBe(
      "missed",
    );
  });

  test("one that never stops alerting has one episode, and shows nothing", () => {
    const log = drive(100, 400, () => "Warn");
    expect(summarise([log]).warnsPer100KmUpper).toBeLessThan(50);
    expect(judgeRate("Warn", 50, [log], false)).toMatchObject({ status: "inconclusive", km: 0 });
  });

  test("a log with a warning, a copy, or neighbours that were hidden show nothing either", () => {
    const log = overKm(20);
    expect(judgeRate("Brake", 10, [log, overKm(21)], false).status).toBe("met");
    expect(judgeRate("Brake", 10, [log, { ...overKm(21), warnings: ["?"] }, log], false).km).toBe(
      20,
    );
    expect(judgeRate("Brake", 10, [overKm(99)], true).status).toBe("not applicable");
  });

  test("a sensor that has died earns no distance, though the other lives, and the report says so", () => {
    const rows = (i) =>
      ["camera", ...(i < 50 ? ["radar"] : [])].map(
        (sensor) => `${i / 10},${sensor},${30 + i / 1e4},0.001,20`,
      );
    const log = replay(
      csv("time_s,sensor,range_m,range_rate_mps,ego_speed_mps", times(3000, rows).flat()),
    );
    expect(judgeRate("Brake", 100, [log], false)).toMatchObject({
      status: "inconclusive",
      km: expect.closeTo(0.7, 1),
    });
    expect(describeRisk([log])[1]).toMatch(/flatter: .* only 0.7 of the 6.0 km/);
  });

  test("a copy that ends sooner adds nothing", () => {
    expect(
      judgeRate("Brake", 1, [drive(72, 40), drive(72, 50), drive(36, 50)], false).km,
    ).toBeCloseTo(1.5, 2);
  });

  test("a bound is rounded up", () => {
    expect([0.35101, 299.6, 0.01, 12_340].map(formatBound)).toEqual([
      "0.352",
      "300",
      "0.01",
      "12400",
    ]);
  });
});

describe("how bad", () => {
  test.each([
    [100, 0.5, 16.2, 1, { leastGapM: 22 }],
    [100, 1, 32.4, 1, { leastGapM: 15.6 }],
    [100, 4, 100, 1, { impactKph: 49.5 }],
    [100, 4, 100, 2, { leastGapM: 12.4 }],
    [50, 2, 50, 1, { impactKph: 33.4 }],
  ])(
    "at %s km/h a Brake of %s s costs %s km/h, and at a headway of %s s gives %j",
    (kph, lengthS, lostKph, headwayS, expected) => {
      const [{ speedLostKph, followers }] = drive(kph, 10, brakeFor(lengthS)).episodes;
      const { leastGapM, impactKph } = followers.find((one) => one.headwayS === headwayS);
      expect(speedLostKph).toBeCloseTo(lostKph, 0);
      expect(leastGapM).toBeCloseTo(expected.leastGapM ?? 0, 0);
      expect(impactKph).toEqual(expected.impactKph ? expect.closeTo(expected.impactKph, 0) : null);
    },
  );

  test("a gentle Brake keeps its demand, and costs less", () => {
    const { episodes, frames } = drive(100, 10, brakeFor(1, { decision: "Brake", decelMps2: 3 }));
    expect(episodes).toMatchObject([{ decelMps2: 3, speedLostKph: expect.closeTo(10.8, 1) }]);
    expect(frames[25].decelMps2).toBe(3);
  });

  test("two pulses in one episode add up, and one that the log cuts short is played out", () => {
    const twice = drive(100, 10, (timeS) =>
      timeS < 0.5 || (timeS >= 1.5 && timeS < 2) ? "Brake" : "NoAction",
    );
    expect(twice.episodes).toMatchObject([{ speedLostKph: expect.closeTo(32.4, 0) }]);
    expect(drive(100, 2, brakeFor(9)).episodes[0].speedLostKph).toBeCloseTo(30.8, 0);
  });

  test("a Brake that begins at a standstill, and goes on at speed, is not free", () => {
    const [episode] = drive(
      (timeS) => Math.min(50, 10 * timeS),
      20,
      () => "Brake",
    ).episodes;
    expect(episode.speedLostKph).toBeCloseTo(50, 5);
  });

  test("a Warn costs nothing, and the summary adds up the rest", () => {
    const logs = [
      drive(100, 9, brakeFor(1, "Warn")),
      drive(100, 9, brakeFor(4)),
      drive(50, 9, brakeFor(0.5)),
    ];
    expect(logs[0].episodes).toMatchObject([{ speedLostKph: null, followers: [] }]);
    expect(summarise(logs).brakeCosts).toEqual({
      episodes: 2,
      meanSpeedLostKph: expect.closeTo(58.1, 0),
      mostSpeedLostKph: expect.closeTo(100),
      followers: [
        { headwayS: 1, contacts: 1 },
        { headwayS: 2, contacts: 0 },
      ],
    });
  });
});

test.each([
  ["occupant", 60, 0.0243],
  ["pedestrian", 50, 0.0832],
  ["cyclist", 50, 0.163],
])("the %s curve at a closing speed of %s km/h gives %s", (curve, kph, risk) => {
  expect(injuryRisk(curve, kph) / risk).toBeCloseTo(1, 2);
});
