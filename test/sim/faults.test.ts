import { describe, expect, it } from "vitest";
import { playRun } from "../../src/lib/evaluate/trace.js";
import { scenarioNamed } from "../../src/lib/protocols/catalogue.js";
import { FAULT_NAMES, parseFault, parseFaults } from "../../src/lib/sim/faults/fault.js";
import { Injector } from "../../src/lib/sim/faults/injector.js";
import { benchNamed } from "../evaluate/simulate.js";
import { times } from "../guardian/drive.js";

/** At 20 m/s, towards a stopped car 100 m off, with a radar ghost. */
const soundAt = (cycle) => ({
  reports: [
    { sensor: "radar", rangeM: 100 - cycle, rangeRateMps: -20, lateralM: 1, ageS: 0.1 },
    { sensor: "camera", rangeM: 100 - cycle, rangeRateMps: -20, lateralM: 1 },
    { sensor: "radar", rangeM: 7, rangeRateMps: 0 },
  ],
  firstGhost: 2,
  ego: { speedMps: 20 + cycle / 100, accelMps2: 0, yawRateRadps: 0 },
  status: { radar: "ok", camera: "ok" },
});

function given(fault, seed = 1) {
  const injector = Injector.of([parseFault(fault)], seed);
  return times(60, (cycle) => injector.apply(soundAt(cycle), cycle));
}

const near = (value) => expect.closeTo(value, 2);

describe("a channel's fault", () => {
  it.each([
    ["rate-wraps", { rangeM: 70, rangeRateMps: near(5.6) }],
    ["rate-wraps=25", { rangeRateMps: -20 }],
    ["rate-over-ground", { rangeRateMps: near(0.3) }],
    ["rate-sign", { rangeRateMps: 20 }],
    ["range-long", { rangeM: near(91), rangeRateMps: -20 }],
    ["range-short", { rangeM: near(49) }],
    ["misaligned=-3", { rangeM: 70, lateralM: near(1 - 3.669) }],
    ["late", { rangeM: 78, ageS: 0.1 }],
    ["frozen", { rangeM: 80 }],
  ])("%s changes that channel alone, from its time on", (kind, report) => {
    const cycles = given(`radar:${kind}@1`);
    expect(cycles[19]).toEqual(soundAt(19));
    expect(cycles[30]).toMatchObject({
      ...soundAt(30),
      reports: [report, soundAt(30).reports[1], { sensor: "radar" }],
    });
  });

  it.each([
    ["silent", "ok"],
    ["blind", "blind"],
  ])("%s leaves no report, and the status %s", (kind, radar) => {
    expect(given(`radar:${kind}`)[0]).toMatchObject({
      reports: [{ sensor: "camera" }],
      firstGhost: 1,
      status: { radar, camera: "ok" },
    });
  });

  it("frozen waits for a list with a real object", () => {
    const injector = Injector.of([parseFault("radar:frozen")], 1);
    injector.apply({ ...soundAt(0), firstGhost: 0 }, 0);
    injector.apply(soundAt(1), 1);
    expect(injector.apply(soundAt(2), 2).reports[0].rangeM).toBe(99);
  });

  it("goes to either side, and begins at any time of its span, by the seed", () => {
    const runs = times(400, (seed) => given("camera:misaligned@-2..2", seed));
    const share = (holds) => runs.filter(holds).length / runs.length;
    expect(share((run) => run[0].faults)).toBeCloseTo(0.5, 1);
    expect(share((run) => run[20].faults)).toBeCloseTo(0.75, 1);
    expect(share((run) => run[40].reports[1].lateralM > 1)).toBeCloseTo(0.5, 1);
  });
});

it.each([
  ["speed:offset=-30", "speedMps", [0, 0]],
  ["speed:frozen", "speedMps", [20.2, 20.2]],
  ["speed:jump", "speedMps", [28.39, 20.4]],
  ["accel:offset=1", "accelMps2", [1, 1]],
  ["yaw-rate:offset=9", "yawRateRadps", [0.157, 0.157]],
])("%s changes the car's own signal", (fault, field, values) => {
  const cycles = given(`${fault}@1`);
  expect([39, 40].map((cycle) => cycles[cycle].ego[field])).toEqual(values.map(near));
});

describe("in a run", () => {
  const play = (name, ...faults) =>
    playRun(scenarioNamed(name), 3, benchNamed("silent", { faults }));

  it.each(FAULT_NAMES)("%s leaves the truth and the noise as they were", (fault) => {
    const [sound, faulty] = [play("road/wide-lead"), play("road/wide-lead", fault)];
    const seen = ({ truth, sound, reports, ego }) => ({ truth, reports, ego, ...sound });
    expect(faulty.frames.map(seen)).toEqual(sound.frames.map(seen));
    expect(faulty.run.faults).toEqual({ [fault]: expect.stringMatching(/acted|unchanged/) });
  });

  it.each([
    ["radar:late", "acted"],
    ["speed:jump", "absent"],
    ["radar:rate-over-ground", "absent"],
    ["radar:misaligned", "absent"],
    ["radar:late@99", "late"],
    ["radar:range-long=1", "unchanged"],
    ["camera:rate-wraps=100", "unchanged"],
  ])("of an open loop, the effect of %s is: %s", (fault, effect) => {
    expect(play("hard-braking", fault).run.faults).toEqual({ [fault]: effect });
  });
});

describe("a fault's text", () => {
  it("may be typed in any case, and counts once", () => {
    expect(parseFaults(["Radar: Late = .2 @ 3", "radar:late=0.2@3"])).toMatchObject([
      { input: "radar", kind: "late", size: [0.2, 0.2], fromS: [3, 3] },
    ]);
  });

  it.each([
    ["radar:rate-wrap", /radar has silent.*radar:rate-wraps/],
    ["radar:late,camera:late", /more than one/],
    ["radar:late=400", /0.05 to 10.* 0.4 s later/],
    ["lidar:late", /starts with one of radar/],
    ["constructor:late", /starts with one of radar/],
    ["radar:late=0.4s", /with no unit/],
    ["radar:silent=2", /takes none/],
    ["radar:range-long=0.5", /from 1 to 10/],
  ])("%s is refused", (text, message) => expect(() => parseFault(text)).toThrow(message));
});
