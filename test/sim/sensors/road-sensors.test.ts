import { describe, expect, it } from "vitest";
import { trace } from "../../../src/lib/evaluate/trace.js";
import { scenarioNamed } from "../../../src/lib/protocols/catalogue.js";
import { steadyLeadEncounter } from "../../../src/lib/sim/scenarios/rear-end.js";
import { NOISELESS } from "../../../src/lib/sim/sensors/settings.js";
import { scripted } from "../../evaluate/simulate.js";
import { times } from "../../guardian/drive.js";
import { correlation, mean, sd } from "../moments.js";
import { observe } from "./observe.js";

const LEAD = { rangeM: 50, closingMps: 4, lateralM: 1 };
const road = (target, cycles, changes = {}, more = {}) =>
  observe(target, cycles, changes, { preset: "road", ...more });
const real = (reports, sensor) => reports.find((r) => r.sensor === sensor && r.confidence === 0.95);
const STEADY = { radarDropoutChance: 0, cameraDropoutChance: 0 };
const stream = road(LEAD, 60_000, STEADY).slice(3);

describe.each([
  ["radar", "rangeM", 50, 0.1, 0.3, 1],
  ["radar", "rangeRateMps", -4, 0.05, 0.15, 0.3],
  ["radar", "lateralM", 1, 0.1, 0.25, 0.5],
  ["camera", "rangeM", 50, 0.2, 2.5, 1],
  ["camera", "rangeRateMps", -4, 0.2, 2, 0.7],
  ["camera", "lateralM", 1, 0.1, 0.1, 0.5],
])("the %s's error in %s at 50 m", (sensor, field, truth, whiteSd, driftSd, driftS) => {
  const totalSd = Math.hypot(whiteSd, driftSd);

  it("is a white part and a drift that lasts", () => {
    const errors = stream.map((reports) => real(reports, sensor)[field] - truth);
    const lag = driftS * 20;
    expect(mean(errors) / totalSd).toBeCloseTo(0, 0.7);
    expect(sd(errors) / totalSd).toBeCloseTo(1, 1);
    expect(correlation(errors.slice(lag), errors.slice(0, -lag))).toBeCloseTo(
      (driftSd / totalSd) ** 2 / Math.E,
      1,
    );
  });

  it("is at its full size from the first report", () => {
    const firsts = times(1500, (seed) => real(road(LEAD, 4, STEADY, { seed })[3], sensor)[field]);
    expect(sd(firsts) / totalSd).toBeCloseTo(1, 0.8);
  });
});

describe("road sensors", () => {
  const sensorsOf = (target) => road(target, 5, NOISELESS)[4].map(({ sensor }) => sensor);

  it("report the truth of 0.10 and 0.15 s ago, and say so", () => {
    const late = { ...NOISELESS, radarLatencyS: 0.1, cameraLatencyS: 0.15 };
    const reports = road((cycle) => ({ ...LEAD, rangeM: 100 - cycle }), 11, late);
    expect(reports[1]).toEqual([]);
    expect(reports[10]).toMatchObject([
      { rangeM: 92, ageS: 0.1 },
      { rangeM: 93, ageS: 0.15 },
    ]);
  });

  it("claim their errors from the measured range, and only the camera gives a width", () => {
    const [radar, camera] = stream[0];
    expect(radar).toMatchObject({
      widthM: undefined,
      rangeSdM: expect.closeTo(0.316, 3),
      rateSdMps: expect.closeTo(0.158, 3),
    });
    expect(camera).toMatchObject({
      widthM: 1.712,
      rangeSdM: expect.closeTo(Math.hypot(0.2, 0.05 * camera.rangeM), 9),
    });
  });

  it.each([
    [{ rangeM: 120 }, ["radar", "camera"]],
    [{ rangeM: 120.1 }, ["radar"]],
    [{ rangeM: 180.1 }, []],
    [{ rangeM: 2, lateralM: -4 }, ["radar", "camera"]],
    [{ rangeM: 2, lateralM: -4.1 }, []],
    [{ rangeM: 10, objectClass: "harmless" }, ["radar"]],
    [{ rangeM: 9.9, objectClass: "harmless" }, []],
    [{ exposed: false }, []],
  ])("see %j with %j", (changes, sensors) => {
    expect(sensorsOf({ ...LEAD, ...changes })).toEqual(sensors);
  });

  it("have ghosts within 5 m to either side, with every field that a real report has", () => {
    const ghosts = stream.flat().filter(({ confidence }) => confidence < 0.5);
    const asideM = ghosts.map(({ lateralM }) => lateralM);
    expect([Math.min(...asideM), Math.max(...asideM)]).toEqual([
      expect.closeTo(-5, 1),
      expect.closeTo(5, 1),
    ]);
    const fieldsOf = (reports) =>
      new Set(reports.map((report) => Object.keys(JSON.parse(JSON.stringify(report))).join()));
    expect(fieldsOf(ghosts)).toEqual(
      fieldsOf(stream.flat().filter(({ confidence }) => confidence > 0.5)),
    );
  });
});

describe("what an arbiter is given", () => {
  function given(scenario, traits = {}) {
    const inputs = [];
    trace(
      scenario,
      1,
      scripted((_, ...input) => (inputs.push(structuredClone(input)), "NoAction"), {}, traits),
    );
    return inputs;
  }
  const stopped = (more, details = {}) => ({
    name: "test",
    encounter: steadyLeadEncounter(50, 0, 4, details),
    ...more,
  });

  it("is every report with allLanes, and otherwise those within 1.8 m", () => {
    const farthestM = (traits) =>
      Math.max(
        ...given(scenarioNamed("road/next-lane-brakes"), traits).flatMap(([reports]) =>
          reports.map((r) => Math.abs(r.lateralM)),
        ),
        0,
      );
    expect(farthestM({ allLanes: true })).toBeGreaterThan(3);
    expect(farthestM({})).toBeLessThanOrEqual(1.8);
  });

  it("has the yaw rate of the bend", () => {
    const scenario = {
      name: "test",
      encounter: { ...steadyLeadEncounter(72, 0, 4), curvaturePerM: -1 / 250 },
    };
    expect(given(scenario)[0][1]).toEqual({ speedMps: 20, accelMps2: 0, yawRateRadps: -0.08 });
  });

  it("from basic sensors has no status, and a lateral position only where the scenario has one", () => {
    const [centred, offset] = [{}, { lateralM: 0.5 }].map((details) => given(stopped({}, details)));
    const withoutLateral = (inputs) =>
      inputs.map(([reports]) => reports.map((r) => ({ ...r, lateralM: undefined })));
    expect(withoutLateral(offset)).toEqual(centred.map(([reports]) => reports));
    expect(sd(offset.flatMap(([reports]) => real(reports, "radar")?.lateralM ?? []))).toBeCloseTo(
      0.2,
      1,
    );
    expect(offset[9][2]).toBeUndefined();
  });

  it.each([true, false])("has nothing from a blinded channel, announced: %s", (announced) => {
    const inputs = given(
      stopped({
        preset: "road",
        blind: { camera: { fromS: 1, announced } },
        sensors: { cameraGhostChance: 1 },
      }),
    );
    expect(
      inputs.findLastIndex(([reports]) => reports.some(({ sensor }) => sensor === "camera")),
    ).toBe(19);
    expect([inputs[19][2], inputs[20][2]]).toEqual([
      { radar: "ok", camera: "ok" },
      { radar: "ok", camera: announced ? "blind" : "ok" },
    ]);
  });
});
