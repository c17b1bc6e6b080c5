import { describe, expect, it } from "vitest";
import { trace } from "../../../src/lib/evaluate/trace.js";
import { scenarioNamed } from "../../../src/lib/protocols/catalogue.js";
import { actorsOf, encounterOf } from "../../../src/lib/sim/scenarios/scenario.js";
import { SCENARIOS } from "../../../src/lib/sim/scenarios/acceptance.js";
import { trueTtcS } from "../../../src/lib/sim/road/time-to-contact.js";
import { benchNamed } from "../../evaluate/simulate.js";
import { times } from "../../guardian/drive.js";

const SILENT = benchNamed("silent");
const truthOf = (name, seed = 1) =>
  trace(scenarioNamed(name), seed, SILENT).frames.map(({ truth }) => truth);
const timelineOf = (name) => scenarioNamed(name).encounter.timeline;
const ttcOf = (lead) => (lead ? trueTtcS(lead.rangeM, lead.closingMps) : Infinity);

describe("the noiseless checkpoints", () => {
  it.each([
    ["hard-braking", 71, 86, 114, 15],
    ["cut-in", 42, 64, 92, 8],
    ["ccrb-12m-2", 75, 86, 108, 13.889],
    ["ccrb-12m-6", 53, 60, 79, 13.889],
    ["ccrb-40m-2", 125, 141, 165, 13.889],
    ["ccrb-40m-6", 78, 92, 120, 13.889],
  ])("of %s are cycles %s, %s and %s", (name, warn, brake, contact, lastClosingMps) => {
    const truth = truthOf(name);
    expect(truth.findIndex((lead) => ttcOf(lead) < 2.5)).toBe(warn);
    expect(truth.findIndex((lead) => ttcOf(lead) < 1.4)).toBe(brake);
    expect(truth.findIndex((lead) => lead?.rangeM === 0)).toBe(contact);
    expect(truth[199]).toMatchObject({ rangeM: 0, closingMps: expect.closeTo(lastClosingMps, 3) });
  });
});

describe("the open-loop scenarios", () => {
  it("last 200 cycles", () => {
    const open = SCENARIOS.filter(({ openLoop }) => openLoop);
    expect(open.map(({ name }) => truthOf(name).length)).toEqual(Array(9).fill(200));
  });

  it("move the lead before it is first observed", () => {
    expect(timelineOf("constant-lead")[0]).toEqual({
      rangeM: 79.9,
      closingMps: 2,
      confidence: 0.92,
    });
  });

  it("show the cut-in from 1.5 s, its confidence rising from 0.27 to 0.9", () => {
    const confidences = [29, 30, 31, 39, 199].map(
      (cycle) => timelineOf("cut-in")[cycle]?.confidence,
    );
    expect(confidences).toEqual([
      undefined,
      ...[0.27, 0.34, 0.9, 0.9].map((c) => expect.closeTo(c, 9)),
    ]);
  });

  it("leave the empty road empty", () => {
    expect(new Set(truthOf("empty-road"))).toEqual(new Set([null]));
  });
});

describe("benign following", () => {
  it("has a true TTC that bottoms out all across 3.5 to 8 s, and never outside", () => {
    const least = times(500, (seed) => Math.min(...truthOf("benign-following", seed).map(ttcOf)));
    expect(Math.min(...least)).toSatisfy((ttcS) => ttcS >= 3.5 && ttcS < 3.6);
    expect(Math.max(...least)).toSatisfy((ttcS) => ttcS <= 8 && ttcS > 7.9);
  });

  it("ends with a lead that has recovered, never having stopped", () => {
    for (let seed = 0; seed < 100; seed++) {
      const {
        egoSpeedMps,
        objects: [{ speeds: leadSpeeds }],
      } = encounterOf(scenarioNamed("closed-benign-following"), seed);
      expect(leadSpeeds.at(-1)[1]).toBe(egoSpeedMps);
      expect(Math.min(...leadSpeeds.map(([, speedMps]) => speedMps))).toBeGreaterThan(5);
    }
  });
});

describe("the actors", () => {
  it("are pinned for each scenario of the table", () => {
    expect(Object.fromEntries(SCENARIOS.map((s) => [s.name, actorsOf(s).length]))).toEqual({
      "constant-lead": 2,
      "hard-braking": 2,
      "cut-in": 2,
      "empty-road": 1,
      "benign-following": 2,
      "ccrb-12m-2": 2,
      "ccrb-12m-6": 2,
      "ccrb-40m-2": 2,
      "ccrb-40m-6": 2,
      "closed-ccrb-12m-2": 2,
      "closed-ccrb-12m-6": 2,
      "closed-ccrb-40m-2": 2,
      "closed-ccrb-40m-6": 2,
      "closed-stopped-80": 2,
      "closed-slower-110-50": 2,
      "closed-benign-following": 2,
      "closed-stopped-30": 2,
      "closed-stopped-130": 2,
      "closed-empty-road": 1,
      "closed-lead-pulls-away": 2,
    });
  });
});
