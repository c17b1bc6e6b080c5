// Five minutes of real clutter, seen by a radar alone.
import { readFileSync } from "node:fs";
import { beforeAll, expect, it } from "vitest";
import { benchFor } from "../../src/lib/evaluate/bench.js";
import { createGuardian } from "../../src/lib/guardian/index.js";
import { Random } from "../../src/lib/sim/random.js";
import { toRadians } from "../../src/lib/sim/units.js";
import { dataPath, withData } from "../data.js";
import { replayText } from "../logs/replay.js";

const APPROACH_CYCLES = 100;

function play(cycles) {
  const guardian = createGuardian();
  return cycles.map(({ reports, ego }) => guardian.step(reports, ego));
}

/** The same cycles, with a stopped car near where the last of them takes the car. */
function withStoppedCar(cycles, random) {
  let [xM, yM, headingRad] = [0, 0, 0];
  const poses = cycles.map(({ ego }) => {
    const pose = { xM, yM, cos: Math.cos(headingRad), sin: Math.sin(headingRad) };
    xM += (ego.speedMps / 20) * pose.cos;
    yM += (ego.speedMps / 20) * pose.sin;
    headingRad += ego.yawRateRadps / 20;
    return pose;
  });
  yM += random.between(-0.6, 0.6);
  return cycles.map(({ reports, ego }, cycle) => {
    const { cos, sin, ...car } = poses[cycle];
    const rangeM = (xM - car.xM) * cos + (yM - car.yM) * sin;
    const planted = {
      sensor: "radar",
      confidence: 1,
      rangeM: Math.max(0, rangeM + 0.3 * random.normal()),
      rangeRateMps: 0.2 * random.normal() - ego.speedMps,
      lateralM:
        (yM - car.yM) * cos - (xM - car.xM) * sin + (0.15 + 0.005 * rangeM) * random.normal(),
    };
    return { reports: [...reports, planted], ego, rangeM };
  });
}

withData("the town drive", () => {
  const cycles = [];
  beforeAll(() => {
    const bench = benchFor({
      name: "test",
      create: () => ({ allLanes: true, step: () => "NoAction" }),
    });
    replayText("town", readFileSync(dataPath("radar", "town.csv"), "utf8"), bench, {
      watch: (frame) => cycles.push(frame),
    });
  });

  it.each([
    [1, 0, 0],
    [-1, 0, 0],
    [1, 0.5, 0],
    [-1, 0.5, 0],
    [1, 0, 0.5],
    [-1, 0, 0.5],
  ])(
    "to side %s, out by %s° and %s°/s, has no Brake and under 2% in alert",
    (side, bearingDeg, yawDegps) => {
      const decisions = play(
        cycles.map(({ reports, ego }) => ({
          reports: reports.map((r) => ({
            ...r,
            lateralM: side * r.lateralM + toRadians(bearingDeg) * r.rangeM,
          })),
          ego: { ...ego, yawRateRadps: side * ego.yawRateRadps + toRadians(yawDegps) },
        })),
      );
      expect(decisions).not.toContain("Brake");
      expect(decisions.filter((one) => one === "Warn").length / decisions.length).toBeLessThan(
        0.02,
      );
    },
  );

  it("has no Brake with its radar mounted 0.3 m to one side", () => {
    const moved = (report) => ({ ...report, lateralM: report.lateralM + 0.3 });
    expect(
      play(cycles.map(({ reports, ego }) => ({ reports: reports.map(moved), ego }))),
    ).not.toContain("Brake");
  });

  it("has a Brake in time for 95% of the stopped cars that are planted on its straights", () => {
    const isStraight = ({ ego }) => ego.speedMps > 4 && Math.abs(ego.yawRateRadps) < 0.03;
    const inTime = [];
    for (let start = APPROACH_CYCLES; start < cycles.length - APPROACH_CYCLES; start += 20) {
      const approach = cycles.slice(start, start + APPROACH_CYCLES);
      if (!approach.every(isStraight)) continue;
      const played = [
        ...cycles.slice(start - APPROACH_CYCLES, start),
        ...withStoppedCar(approach, new Random(start, "sensors")),
      ];
      const { rangeM, ego } = played[play(played).indexOf("Brake")] ?? {};
      // The default car's dead time and half its ramp, and then 9 m/s².
      inTime.push(rangeM > 0.38 * ego?.speedMps + ego?.speedMps ** 2 / 18);
    }
    expect(inTime.length).toBeGreaterThan(150);
    expect(inTime.filter(Boolean).length / inTime.length).toBeGreaterThanOrEqual(0.95);
  });
});
