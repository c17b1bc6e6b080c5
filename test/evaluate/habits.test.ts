// guardian with one bad habit. A verdict that lets one through is flattering it.
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { benchFor } from "../../src/lib/evaluate/bench.js";
import { acceptanceSuite, INPUTS_SUITE, ROAD_SUITE } from "../../src/lib/evaluate/rows.js";
import { createGuardian } from "../../src/lib/guardian/index.js";
import { PROTOCOLS } from "../../src/lib/protocols/catalogue.js";
import { protocolResult } from "../../src/lib/protocols/protocol-result.js";
import { protocolSuite } from "../../src/lib/protocols/protocol-suite.js";
import { SCENARIOS } from "../../src/lib/sim/scenarios/acceptance.js";
import { missedRows } from "./made-up-runs.js";
import { scored } from "./simulate.js";

/** `habit` changes each decision. `memory` is its own, for one run. */
function withHabit(habit, allLanes = true) {
  const create = () => {
    const guardian = createGuardian();
    const memory = {};
    let cycle = 0;
    const step = (reports, ego, status) =>
      habit({
        decision: guardian.step(reports, ego, status),
        kph: ego && ego.speedMps * 3.6,
        timeS: cycle++ / 20,
        seen: reports.some(({ confidence }) => confidence > 0.5),
        reports,
        memory,
      });
    return { allLanes, step };
  };
  return benchFor({ name: "habit", create });
}

const CLOSED = acceptanceSuite(SCENARIOS.filter(({ openLoop }) => !openLoop));
/** The habit shows only with the car's own state, so no open-loop row can see it. */
const missedWith = (habit, suite = CLOSED, trials = 5) =>
  missedRows(
    scored(
      suite,
      withHabit((now) => (now.kph === undefined ? now.decision : habit(now))),
      trials,
    ).judge(),
  );

const neverWarns = ({ decision }) => (decision === "Warn" ? "NoAction" : decision);

describe("the acceptance table names the fault of an arbiter that", () => {
  it.each([
    [
      "lets go of Brake under 14 km/h and stays off",
      "closed-no-contact",
      ({ decision, kph }) => (kph < 14 ? "NoAction" : decision),
    ],
    [
      "brakes on an empty road",
      "closed-empty-road-alerts",
      ({ decision, seen, memory }) => {
        memory.seen ||= seen;
        return memory.seen ? decision : "Brake";
      },
    ],
    [
      "brakes on an empty road after 19 s",
      "closed-empty-road-alerts",
      ({ decision, timeS }) => (timeS > 19 ? "Brake" : decision),
    ],
    ["never warns", "closed-warn-first", neverWarns],
    [
      "only flashes its Warn, long before Brake",
      "closed-warn-first",
      ({ decision, memory }) =>
        decision === "Warn" && (memory.warns = (memory.warns ?? 0) + 1) > 1 ? "NoAction" : decision,
    ],
    [
      "never ends a Warn",
      "closed-warn-ends",
      ({ decision, memory }) =>
        (memory.warned ||= decision !== "NoAction") && decision === "NoAction" ? "Warn" : decision,
    ],
    [
      "brakes where it should warn",
      "closed-warn-ends",
      ({ decision }) => (decision === "Warn" ? "Brake" : decision),
    ],
    [
      "never lets go of Brake",
      "closed-release",
      ({ decision, memory }) => {
        memory.braked ||= decision === "Brake";
        return memory.braked ? "Brake" : decision;
      },
    ],
    [
      "pumps the brake",
      "closed-brake-onsets",
      ({ decision, timeS }) => (decision === "Brake" && timeS % 0.5 === 0 ? "Warn" : decision),
    ],
    [
      "warns on sight above 120 km/h",
      "closed-early-alerts",
      ({ decision, seen, kph }) =>
        seen && kph > 120 && decision === "NoAction" ? "Warn" : decision,
    ],
    [
      "brakes on sight under 35 km/h",
      "closed-early-alerts",
      ({ decision, seen, kph }) => (seen && kph < 35 ? "Brake" : decision),
    ],
    [
      "warns for ever once it has braked",
      "closed-warn-ends",
      ({ decision, memory }) => {
        memory.braked ||= decision === "Brake";
        return memory.braked && decision === "NoAction" ? "Warn" : decision;
      },
    ],
    [
      "brakes gently",
      "closed-no-contact",
      ({ decision }) => (decision === "Brake" ? { decision, decelMps2: 3 } : decision),
    ],
    [
      "switches off above 120 km/h",
      "closed-no-contact",
      ({ decision, kph }) => (kph > 120 ? "NoAction" : decision),
    ],
  ])("%s: %s", (_, row, habit) => {
    expect(missedWith(habit)).toContain(row);
  });

  it("has no habit: none", () => {
    expect(missedWith(({ decision }) => decision)).toEqual([]);
  });
});

describe("some row notices damage", () => {
  const DAMAGE = {
    silent: () => "NoAction",
    "only warns": (decision) => (decision === "Brake" ? "Warn" : decision),
    "always warns": (decision) => (decision === "Brake" ? decision : "Warn"),
    "always brakes": () => "Brake",
  };
  const noticed = (key, windows) =>
    fc.assert(
      fc.property(fc.constantFrom(...Object.keys(DAMAGE)), windows, (damage, [from, to]) => {
        const habit = (now) =>
          now[key] >= from && now[key] <= to ? DAMAGE[damage](now.decision) : now.decision;
        expect(
          missedWith(habit, CLOSED, 2).length + missedWith(habit, EMPTY_ROAD, 100).length,
        ).toBeGreaterThan(0);
      }),
      { seed: 9, numRuns: 25 },
    );
  const EMPTY_ROAD = acceptanceSuite(SCENARIOS.filter(({ name }) => name === "closed-empty-road"));

  it("in any 15 km/h of speed, from rest to 130 km/h", () => {
    noticed(
      "kph",
      fc.integer({ min: 0, max: 115 }).map((from) => [from, from + 15]),
    );
  });

  it("in any second from 2 to 8 s into a run", () => {
    noticed(
      "timeS",
      fc.integer({ min: 20, max: 70 }).map((tenths) => [tenths / 10, tenths / 10 + 1]),
    );
  });
});

describe("a protocol fails an arbiter that", () => {
  const resultOf = (name, bench) => {
    const suite = protocolSuite(PROTOCOLS.find((protocol) => protocol.name === name));
    return protocolResult(suite, scored(suite, bench, 1));
  };
  const NAMES = PROTOCOLS.map(({ name }) => name);

  it.each(["fmvss-127", "un-r152"])("never warns, in every threat cell of %s", (name) => {
    const { passed, cells } = resultOf(name, withHabit(neverWarns));
    expect(cells.filter((cell) => cell.passed && cell.test !== "False activation")).toEqual([]);
    expect(passed).toBe(false);
  });

  it.each([Infinity, 4.99])("gives one flash of Warn, and then brakes at %d m/s²", (decelMps2) => {
    const flash = ({ decision, memory }) => {
      if (decision === "Brake") return { decision, decelMps2 };
      const first = decision === "Warn" && !memory.warned;
      memory.warned ||= first;
      return first ? "Warn" : "NoAction";
    };
    const { cells } = resultOf("un-r152", withHabit(flash));
    expect(cells.filter((cell) => cell.passed)).toEqual([]);
  });

  it("never asks for 5 m/s², in every cell of un-r152", () => {
    const gently = ({ decision }) =>
      decision === "Brake" ? { decision, decelMps2: 4.9 } : decision;
    expect(resultOf("un-r152", withHabit(gently)).cells.filter((cell) => cell.passed)).toEqual([]);
  });

  it.each(NAMES)("brakes or warns in every cycle, by the control cells of %s", (name) => {
    for (const habit of [
      () => "Brake",
      ({ decision }) => (decision === "Brake" ? decision : "Warn"),
    ]) {
      const result = resultOf(name, withHabit(habit));
      expect(missedRows(result).filter((id) => id.includes("control/"))).toHaveLength(
        result.tests ? 4 : 3,
      );
      expect(result.passed).toBe(false);
    }
  });

  it("is not shown the bystander, or else passes it only in part", () => {
    const partialWith = (allLanes) =>
      resultOf(
        "un-r152-vru",
        withHabit(({ decision }) => decision, allLanes),
      ).partial;
    expect([true, false].map(partialWith)).toEqual([false, true]);
  });

  it("brakes for whoever is near the road, by the control cell with a bystander", () => {
    const isNear = ({ confidence, widthM, lateralM, rangeM, rangeRateMps }) =>
      confidence > 0.8 && widthM < 1 && Math.abs(lateralM) < 3.2 && rangeM < -1.4 * rangeRateMps;
    const wary = ({ decision, reports }) => (reports.some(isNear) ? "Brake" : decision);
    expect(missedRows(resultOf("un-r152-vru", withHabit(wary)))).toEqual([
      "scenario:control/on-the-pavement",
    ]);
  });

  it("brakes early for real threats only, though every cell is green", () => {
    const create = () => createGuardian({ brakeTtcS: 3.2, warnTtcS: 3.2 });
    const result = resultOf("euro-ncap-2026", benchFor({ name: "early", create }));
    expect(new Set(result.cells.map(({ colour }) => colour))).toEqual(new Set(["green"]));
    expect(missedRows(result)).toContain("early-brakes");
    expect(result.passed).toBe(false);
  });

  it("brakes for whatever the radar sees, in both false-activation tests", () => {
    const { cells } = resultOf(
      "fmvss-127",
      withHabit(({ seen }) => (seen ? "Brake" : "NoAction")),
    );
    expect(cells.slice(-2)).toMatchObject(
      Array(2).fill({ test: "False activation", passed: false, sensors: "road" }),
    );
  });
});

it("each family is missed by an arbiter that is silent, or by one that always brakes", () => {
  for (const suite of [ROAD_SUITE, INPUTS_SUITE]) {
    const missed = [() => "NoAction", () => "Brake"].flatMap((habit) => missedWith(habit, suite));
    const own = suite.rows.filter(({ kind }) => kind === "scenario").map(({ id }) => id);
    expect(missed).toEqual(expect.arrayContaining(own));
  }
});
