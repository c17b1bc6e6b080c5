import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { parseScenario } from "../../../src/lib/files/scenario-file.js";
import { carFor, sensorsFor } from "../../../src/lib/evaluate/bench.js";
import { avoidabilityOf } from "../../../src/lib/evaluate/measures/last-chance.js";
import { cutIn, cutOut } from "../../../src/lib/sim/scenarios/cutting.js";
import {
  behindLead,
  brakingLeadEncounter,
  emptyRoad,
  steadyLeadEncounter,
} from "../../../src/lib/sim/scenarios/rear-end.js";
import { times } from "../../guardian/drive.js";
import { playing, runOf } from "../simulate.js";

const avoidability = (encounter) => avoidabilityOf(encounter, carFor({}, {}), sensorsFor({}));
const withinACycleOf = (timeS) => expect.toSatisfy((actualS) => Math.abs(actualS - timeS) < 0.051);
const braking = (speedKph, gapM, decelMps2) => brakingLeadEncounter({ speedKph, gapM, decelMps2 });
const STOPPED = steadyLeadEncounter(80, 0, 5);

describe("the last chance", () => {
  it.each([
    [steadyLeadEncounter(30, 0, 5), 5, 4.15],
    [STOPPED, 5, 3.35],
    [steadyLeadEncounter(145, 0, 5), 5, 2.35],
    [steadyLeadEncounter(130, 70, 5), 5, 3.65],
    [braking(50, 12, 6), 5, 3.85],
    [braking(130, 36.11, 4), 7.25, 5.75],
  ])(
    "matches checkpoint %#, worked out apart from the project",
    (encounter, contactS, lastChanceS) => {
      expect(avoidability(encounter)).toMatchObject({
        contactS: withinACycleOf(contactS),
        lastChanceS: withinACycleOf(lastChanceS),
        avoidable: true,
      });
    },
  );

  it("is the last cycle from which a held Brake avoids contact, behind a braking lead or a cut-in", () => {
    const whole = (min, max) => fc.integer({ min, max });
    const encounters = fc.oneof(
      fc.tuple(whole(20, 140), whole(10, 60), whole(2, 9)).map((values) => braking(...values)),
      fc.tuple(whole(10, 35), whole(7, 20), whole(3, 20)).map(([slowerKph, tenthsMps, tenthsS]) =>
        cutIn({
          speedKph: 80,
          slowerKph,
          side: 1,
          peakLateralMps: tenthsMps / 10,
          ttcS: tenthsS / 10,
        }),
      ),
    );
    fc.assert(
      fc.property(encounters, (encounter) => {
        const last = Math.round(avoidability(encounter).lastChanceS * 20);
        const runs = [last, last + 1].map((cycle) =>
          runOf(encounter, playing({ [cycle]: "Brake" })),
        );
        expect(runs).toMatchObject([
          { finish: "stopped", marginS: 0 },
          { finish: "contact", marginS: -0.05 },
        ]);
      }),
      { seed: 9, numRuns: 60 },
    );
  });

  const swerving = (egoSpeedMps, gapM, speedMps, outS, backS, peakLateralMps) => ({
    egoSpeedMps,
    objects: [
      {
        name: "lead",
        gapM,
        speeds: [[0, speedMps]],
        laneChanges: [
          { startS: outS, toLateralM: 2.5, peakLateralMps },
          { startS: backS, toLateralM: 0, peakLateralMps },
        ],
      },
    ],
  });
  const aside = (gapM, lateralM, speedMps) => [
    { name: "other", gapM, lateralM, speeds: [[0, speedMps]] },
  ];

  it.each([
    ["a lead that swerves out and back", swerving(32.2, 57.6, 3.6, 1.2, 3.5, 2.6)],
    ["one that is passed, and runs into the stopped car", swerving(31.3, 33.2, 6.1, 0.3, 2.6, 2.1)],
    [
      "a car that weaves",
      {
        egoSpeedMps: 29.8,
        weave: { amplitudeM: 0.4, periodS: 2.1 },
        objects: aside(76.4, 1.7, 5.8),
      },
    ],
    [
      "a car that changes lane",
      {
        egoSpeedMps: 11.2,
        egoLaneChanges: [{ startS: 3, toLateralM: 3.5, peakLateralMps: 1.2 }],
        objects: aside(36.5, 3.5, 2.7),
      },
    ],
  ])("is that of a whole run from every cycle, for %s", (_, encounter) => {
    const { contactS, threat } = avoidability(encounter);
    const finishes = times(
      Math.ceil(20 * contactS),
      (cycle) => runOf(encounter, playing({ [cycle]: "Brake" })).finish,
    );
    expect(threat.lastChanceCycle).toBe(finishes.findLastIndex((finish) => finish !== "contact"));
  });

  it("comes sooner for a weaker car, and takes no account of a driver", () => {
    const driver = { reactionS: 0, rampS: 0, decelMps2: 4 };
    expect(runOf(STOPPED, playing({}), { car: { decelMps2: 5 } }).lastChanceS).toBeCloseTo(2.45, 1);
    expect(runOf(STOPPED, playing({ 0: "Warn" }), { driver })).toMatchObject({
      lastChanceS: 3.35,
      marginS: null,
    });
  });

  it("is null, with the margin, when a car that never brakes touches nothing", () => {
    const nothing = { lastChanceS: null, marginS: null, avoidable: null };
    expect(runOf(emptyRoad(50), playing({ 9: "Brake" }))).toMatchObject(nothing);
    expect(runOf(steadyLeadEncounter(80, 0, 5, { lateralM: 1.77 }), playing({}))).toMatchObject(
      nothing,
    );
  });
});

describe("a contact is avoidable", () => {
  const appearing = (ttcS) => steadyLeadEncounter(80, 0, ttcS, { appearsS: 2 });

  it("when the last chance comes 0.5 s after the threat shows, and not sooner", () => {
    expect([2.15, 2.1].map((ttcS) => avoidability(appearing(ttcS)).avoidable)).toEqual([
      true,
      false,
    ]);
  });

  it("never when no Brake works", () => {
    expect(avoidability(steadyLeadEncounter(80, 0, 1))).toMatchObject({
      lastChanceS: null,
      avoidable: false,
    });
  });

  it("however little the sensors show, which is then named as the cause", () => {
    const blind = { fromS: 0, announced: true };
    const scenarios = [
      { sensors: { radarReachM: 1, cameraReachM: 1 } },
      { sensors: { radarDropoutChance: 1 }, blind: { camera: blind } },
      { sensors: { radarReachM: 40 }, blind: { camera: blind } },
    ];
    expect(scenarios.map((more) => runOf(STOPPED, playing({}), more))).toMatchObject([
      { avoidable: true, cause: "unseen" },
      { avoidable: true, cause: "unseen" },
      { avoidable: true, cause: "late" },
    ]);
  });

  it("only once it is out from behind another", () => {
    const revealed = (headwayS) =>
      cutOut({ speedKph: 100, headwayS, ttcS: 1.3, peakLateralMps: 2, side: 1 });
    expect([0.5, 2].map((headwayS) => avoidability(revealed(headwayS)).avoidable)).toEqual([
      false,
      true,
    ]);
  });

  it("with or without allLanes, whose lack is then named as the cause", () => {
    const slow = cutIn({ speedKph: 80, slowerKph: 20, side: -1, peakLateralMps: 0.7, ttcS: 0.4 });
    const runs = [true, false].map((allLanes) => runOf(slow, playing({}, {}, { allLanes })));
    expect(runs).toMatchObject([
      { avoidable: true, cause: "late" },
      { avoidable: true, cause: "withheld" },
    ]);
  });
});

describe("a Brake is early", () => {
  const isEarly = (encounter, from) => runOf(encounter, playing(from)).earlyBrake;

  it("when the car could wait another 1.5 s", () => {
    expect([37, 38].map((cycle) => isEarly(STOPPED, { [cycle]: "Brake" }))).toEqual([true, false]);
  });

  it("only when contact is more than 2.5 s away", () => {
    const slow = steadyLeadEncounter(20, 0, 5.01);
    expect([50, 51].map((cycle) => isEarly(slow, { [cycle]: "Brake" }))).toEqual([true, false]);
  });

  it("when it is for nothing, or for a car in the next lane", () => {
    expect(isEarly(emptyRoad(50), { 9: "Brake", 10: "NoAction" })).toBe(true);
    expect(isEarly(steadyLeadEncounter(80, 0, 5, { lateralM: 3.5 }), { 80: "Brake" })).toBe(true);
  });

  it("at any onset, not only the first", () => {
    const slower = steadyLeadEncounter(72, 36, 4);
    expect(isEarly(slower, { 50: "Brake", 85: "NoAction" })).toBe(false);
    expect(isEarly(slower, { 50: "Brake", 85: "NoAction", 100: "Brake" })).toBe(true);
  });

  it("not for a lead that brakes hard and later relents", () => {
    const relents = behindLead(30, 20, [
      [3, 30],
      [3.8, 24],
      [6, 32],
    ]);
    expect(runOf(relents, playing({ 70: "Brake" }))).toMatchObject({
      earlyBrake: false,
      lastChanceS: null,
    });
  });

  it("not for a car that is changing in, but for one that is changing out", () => {
    const changing = cutIn({ speedKph: 80, slowerKph: 30, side: 1, peakLateralMps: 2, ttcS: 1.2 });
    const leaving = steadyLeadEncounter(80, 50, 3, {
      laneChanges: [{ startS: 0, toLateralM: 3.5, peakLateralMps: 2 }],
    });
    expect([isEarly(changing, { 76: "Brake" }), isEarly(leaving, { 20: "Brake" })]).toEqual([
      false,
      true,
    ]);
  });
});

describe("a follower", () => {
  const followed = (encounter) => ({
    ...encounter,
    objects: [
      ...encounter.objects,
      { name: "follower", gapM: -20, speeds: [[0, encounter.egoSpeedMps + 1]] },
    ],
  });

  it.each([0, 60, 80])("changes no score of a Brake in cycle %i, but is remarked on", (cycle) => {
    const { remarks, ...run } = runOf(followed(STOPPED), playing({ [cycle]: "Brake" }));
    expect(run).toEqual(runOf(STOPPED, playing({ [cycle]: "Brake" })));
    expect(remarks?.length).toBe(cycle < 80 ? 1 : undefined);
  });

  it.each([0, -1, -8])("cannot start in touch with the car, at %i m", (gapM) => {
    const objects = [{ name: "fast", gapM, speeds: [{ timeS: 0, speedKph: 90 }] }];
    const text = JSON.stringify({ version: 1, egoSpeedKph: 50, objects });
    expect(() => parseScenario("a.json", text)).toThrow("fast touches the car at the start");
  });
});
