import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { logOf } from "../../src/lib/logs/write-log.js";
import { SENSOR_SETTINGS } from "../../src/lib/sim/sensors/settings.js";
import { dataPath, withData } from "../data.js";
import { guardian, guardianJson } from "../scripts/in-process.js";
import { scratch } from "../scripts/scratch.js";
import { fitOf, record } from "./record.js";

const { path, write } = scratch();
const SHOWN = ["radar", "camera"].flatMap((sensor) =>
  ["RangeSdM", "RateSdMps", "DropoutChance", "GhostChance"].map((figure) => sensor + figure),
);
const withReports = (frames, change) =>
  frames.map((frame) => ({ ...frame, reports: change(frame.reports, frame) }));
const figure = ({ figures }, name) => figures.find((one) => one.name === name);

/** Each of `names` is fitted, and all that is fitted is within 25%. */
function expectRoundTrip({ sensors }, truth, names = SHOWN) {
  const wrong = Object.entries(sensors).filter(
    ([name, value]) => Math.abs(value - truth[name]) > 0.25 * truth[name],
  );
  expect(wrong).toEqual([]);
  expect(Object.keys(sensors)).toEqual(expect.arrayContaining(names));
}

describe("twenty minutes with known settings", () => {
  test("the road preset comes back, with the camera's drifts and both latencies", () => {
    const { frames, truth } = record("road", {});
    const more = [
      "cameraRangeDriftShare",
      "cameraRateDriftPerS",
      "radarLatencyS",
      "cameraLatencyS",
      "radarLateralSdM",
    ];
    expectRoundTrip(fitOf(frames), truth, [...SHOWN, ...more]);
  });

  test("so do sensors that are nothing like it", () => {
    const changes = {
      ...{
        radarRangeSdM: 0.4,
        radarRateSdMps: 0.25,
        radarDropoutChance: 0.08,
        radarGhostChance: 0.15,
      },
      ...{
        cameraRangeSdM: 0.9,
        cameraRateSdMps: 0.6,
        cameraDropoutChance: 0.05,
        cameraGhostChance: 0.05,
      },
      ...{
        dropoutMaxCycles: 8,
        ghostMaxCycles: 5,
        ghostMaxConfidence: 0.8,
        sharedDropoutChance: 0.03,
      },
    };
    const { frames, truth } = record("road", {
      ...changes,
      radarRangeDriftM: 0.7,
      cameraLatencyS: 0.3,
    });
    expectRoundTrip(fitOf(frames), truth, Object.keys(changes));
  });

  // Such reports state no errors, and no age, so the radar's latency is left at the preset's.
  const plain = record("basic", {
    radarLatencyS: 0.1,
    cameraLatencyS: 0.3,
    unstatedErrorsChance: 1,
  });

  test("with no stated age, the camera's lag behind the radar shows, and no drift is invented", () => {
    const fit = fitOf(plain.frames);
    expectRoundTrip(fit, plain.truth, [...SHOWN, "cameraLatencyS", "cameraRangeDriftShare"]);
    expect(figure(fit, "radarLatencyS")).toMatchObject({
      status: "preset",
      reason: expect.stringMatching(/both sensors share/),
    });
    expect(fit.figures.map(({ name }) => name).sort()).toEqual(Object.keys(SENSOR_SETTINGS).sort());
  });

  test.each([
    [
      "slot numbers",
      (reports) =>
        reports
          .toSorted((a, b) => a.rangeM - b.rangeM)
          .map((one, objectId) => ({ ...one, objectId })),
    ],
    [
      "new in each cycle",
      (reports, { cycle }) => reports.map((one, i) => ({ ...one, objectId: 10 * cycle + i })),
    ],
  ])("it does not need ids, which may be %s", (_, renumber) => {
    expectRoundTrip(fitOf(withReports(plain.frames, renumber)), plain.truth);
  });
});

describe("what a log cannot show", () => {
  const { frames } = record(
    "basic",
    { radarDropoutChance: 0, radarGhostChance: 0 },
    { minutes: 3 },
  );
  const radar = withReports(frames, (reports) =>
    reports.filter(({ sensor }) => sensor === "radar"),
  );

  test("a radar at 10 Hz is not dropping out", () => {
    const fit = fitOf(radar.filter(({ cycle }) => cycle % 2 === 0));
    expect(fit.ratesHz).toEqual({ radar: expect.closeTo(10), camera: null });
    expect(fit.sensors).toMatchObject({
      radarDropoutChance: 0,
      radarRangeSdM: expect.closeTo(0.8, 0.8),
    });
    expect(figure(fit, "cameraRangeSdM")).toMatchObject({
      status: "preset",
      reason: "the logs have no camera report",
    });
  });

  test("nor is one at 15 Hz on a clock of 20", () => {
    expect(
      figure(fitOf(radar.filter(({ cycle }) => cycle % 4 > 0)), "radarDropoutChance").status,
    ).toBe("preset");
  });

  test("a coarse range that comes twice is no dropout, since the rest of the report moves", () => {
    const coarse = withReports(radar, ([report], { cycle }) => {
      const rangeM = 100 - Math.floor(0.8 * (cycle % 600)) * 0.1;
      return [{ ...report, rangeM, rangeRateMps: -1.6, lateralM: 0.04 * (cycle % 2) }];
    });
    expect(fitOf(coarse).sensors.radarDropoutChance).toBe(0);
  });

  test("a lead that is lost for 3 s in every 10 has long dropouts", () => {
    const { sensors } = fitOf(
      withReports(radar, (reports, { timeS }) => (timeS % 10 < 3 ? [] : reports)),
    );
    expect(sensors.dropoutMaxCycles).toBeGreaterThan(80);
  });

  test("the time after a sensor has gone does not thin out its ghosts", () => {
    const { frames: long } = record("basic", { radarGhostChance: 0.1 }, { minutes: 10 });
    const fit = fitOf(
      withReports(long, (reports, { timeS }) =>
        reports.filter(({ sensor }) => timeS < 180 || sensor === "camera"),
      ),
    );
    expect(fit.sensors.radarGhostChance / 0.1).toBeCloseTo(1, 0.3);
  });

  test("no ghost at all still has an upper bound", () => {
    expect(figure(fitOf(radar), "radarGhostChance")).toMatchObject({
      value: 0,
      interval: { upper: expect.closeTo(3.69 / 3600, 4) },
    });
  });

  test("a derived rate is no sensor's, and half a minute is too little", async () => {
    const { json } = await guardianJson(
      `fit ${write("radar.csv", logOf(radar, ""))} --derive-rate`,
    );
    expect(figure(json, "radarRateSdMps").reason).toMatch(/derived/);
    await expect(
      guardian(
        `fit ${write("short.csv", logOf(radar.slice(0, 600), ""))} --out ${path("no.json")}`,
      ),
    ).rejects.toThrow(/nothing could be fitted/);
  });

  test("the command writes settings that others read, and replaces no file of the user's own", async () => {
    const [log, out] = [write("both.csv", logOf(frames, "")), path("fitted.json")];
    for (let time = 0; time < 2; time++)
      expect((await guardian(`fit ${log} --out ${out}`)).stdout).toMatch(
        /radarRangeSdM +\| fitted/,
      );
    const { json } = await guardianJson(
      `metrics --suite road --scenario road/plate --trials 1 --settings ${out}`,
    );
    expect(json.settings.sensors).toEqual(JSON.parse(readFileSync(out, "utf8")).sensors);
    const own = write("own.json", {
      version: 1,
      preset: "road",
      sensors: {},
      car: { decelMps2: 7 },
    });
    await expect(guardian(`fit ${log} --out ${own}`)).rejects.toThrow(/not an earlier fit/);
  });
});

withData("real radars", () => {
  test.each([
    ["comma2k19", 20],
    ["town", 20],
    ["100car-lateral", 10],
  ])("%s has some scatter, at %s Hz", async (name, rateHz) => {
    const { json } = await guardianJson("fit", dataPath(`radar/${name}.csv`));
    expect(json.ratesHz).toEqual({ radar: expect.closeTo(rateHz, 0), camera: null });
    expect(json.sensors.radarRangeSdM).toBeGreaterThan(0.02);
    expect(json.sensors.radarDropoutChance).toBeLessThan(0.1);
  });
});
