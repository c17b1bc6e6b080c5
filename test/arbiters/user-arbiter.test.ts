import { describe, expect, it } from "vitest";
import { guardianWith } from "../../src/lib/arbiters/built-in.js";
import { userArbiter } from "../../src/lib/arbiters/user-arbiter.js";
import { parametersRead } from "../../src/lib/tuning/parameters-read.js";
import { benchFor } from "../../src/lib/evaluate/bench.js";
import { runTrials } from "../../src/lib/evaluate/runs/run.js";
import { trace } from "../../src/lib/evaluate/trace.js";
import { createGuardian } from "../../src/lib/guardian/index.js";
import { InputError } from "../../src/lib/input-error.js";
import { scenarioNamed } from "../../src/lib/protocols/catalogue.js";
import { scripted } from "../evaluate/simulate.js";

const benchOf = (factory) => benchFor(userArbiter("mine.ts", factory));
const run = (bench, name = "cut-in") =>
  runTrials({ scenario: scenarioNamed(name), firstSeed: 7, count: 2 }, bench);

const inCycle12 = (misbehave) => () => {
  let cycle = 0;
  return { step: () => (cycle++ === 12 ? misbehave() : "NoAction") };
};

const fail = (thrown) => () => {
  throw thrown;
};

describe("a user's arbiter", () => {
  it.each([
    [fail(new Error("oops")), "it threw: oops"],
    [fail("a bare string"), "it threw: a bare string"],
    [() => "brake", 'it returned "brake", not "NoAction", "Warn" or "Brake"'],
    [() => undefined, "it returned undefined"],
    [() => null, "it returned null"],
    [() => 2, "it returned 2"],
    [() => ({ action: "Warn" }), "it returned an object"],
    [() => ({ decision: "warn" }), 'it returned "warn"'],
    [() => ({ decision: "Warn", decelMps2: 2 }), "it gave decelMps2 with Warn"],
    ...[0, -1, NaN, "2"].map((decelMps2) => [
      () => ({ decision: "Brake", decelMps2 }),
      "its decelMps2 is",
    ]),
    [() => Promise.reject(new Error("late")), "it returned a promise"],
  ])("that misbehaves is named with the scenario, seed and cycle: %#", (misbehave, cause) => {
    for (const name of ["cut-in", "closed-stopped-80"]) {
      const attempt = () => run(benchOf(inCycle12(misbehave)), name);
      expect(attempt).toThrow(InputError);
      expect(attempt).toThrow(`mine.ts failed at scenario ${name}, seed 7, cycle 12: ${cause}`);
    }
  });

  it.each([
    [{ step: () => "Warn" }, "mine.ts must have a default export of the form"],
    [fail(new Error("no")), "seed 7, cycle 0: it threw: no"],
    [() => null, "which has no step method"],
    [() => ({ step: 1 }), "which has no step method"],
  ])("that cannot be made is refused: %#", (factory, message) => {
    expect(() => run(benchOf(factory))).toThrow(InputError);
    expect(() => run(benchOf(factory))).toThrow(message);
  });

  it("is not blamed for a bug in a built-in arbiter", () => {
    expect(() => run(scripted(fail(new TypeError("ours"))))).toThrow(TypeError);
  });

  it("may keep its reports", () => {
    const kept = [];
    const bench = benchOf(() => ({ step: (reports) => (kept.push(reports), "NoAction") }));
    const { frames } = trace(scenarioNamed("cut-in"), 1, bench);
    expect(kept).toEqual(
      frames.map(({ reports }) => reports.map((r) => ({ ...r, ghost: undefined }))),
    );
  });

  it("may change its inputs without changing the run", () => {
    const vandal = (reports, ego) => {
      for (const report of reports.splice(0)) report.rangeM = -1;
      ego.speedMps = 0;
      return "NoAction";
    };
    const traceOf = (step) =>
      trace(
        scenarioNamed("closed-stopped-80"),
        1,
        benchOf(() => ({ step })),
      );
    expect(traceOf(vandal)).toEqual(traceOf(() => "NoAction"));
  });

  it("that wraps guardian gets guardian's results and explanations", () => {
    const scenario = scenarioNamed("closed-ccrb-12m-6");
    expect(trace(scenario, 1, benchOf(createGuardian))).toEqual(
      trace(scenario, 1, benchFor(guardianWith())),
    );
  });

  it("with an explain method of another kind has no explanation", () => {
    const bench = benchOf(() => ({ step: () => "Warn", explain: () => "because" }));
    expect(trace(scenarioNamed("cut-in"), 1, bench).frames[0].explanation).toBeNull();
  });
});

describe("a user's parameters", () => {
  const DECLARED = { needed: { default: 3, min: 1, max: 9, integer: true } };
  function received(given, declared) {
    let got;
    const make = (parameters) => ((got = parameters), { step: () => "Warn" });
    benchFor(userArbiter("mine.ts", make, declared), { arbiter: given }).arbiter.create();
    return got;
  }

  it("reach the factory as given, or over the declared defaults", () => {
    expect([received({}), received({ mode: "a" })]).toEqual([{}, { mode: "a" }]);
    expect([received({}, DECLARED), received({ needed: 5 }, DECLARED)]).toEqual([
      { needed: 3 },
      { needed: 5 },
    ]);
  });

  it("leave a factory's own default argument alone when there are none", () => {
    const make = (options = { answer: "Warn" }) => ({ step: () => options.answer });
    expect(userArbiter("mine.ts", make).create().step([])).toBe("Warn");
  });

  it.each([
    [{ neded: 5 }, DECLARED, 'mine.ts: unknown setting "neded"; choose from needed'],
    [{ needed: 10 }, DECLARED, "needed must be a whole number from 1 to 9"],
    [{}, { needed: { default: 3 } }, "the parameter needed must be declared as"],
  ])("%j are refused when declared as %j", (given, declared, message) => {
    expect(() => received(given, declared)).toThrow(message);
  });

  it("are not declared by an export of that name with no defaults in it", () => {
    expect(received({}, { gain: 2 })).toEqual({});
  });

  it("are watched when undeclared, whether they are read at the start or in a run", () => {
    const read = (make) => parametersRead(userArbiter("mine.ts", make), { a: 1, b: 2, c: 3 });
    expect(read((p) => (p.a, { step: () => (p.b > 9 ? "Warn" : "NoAction") }))).toEqual(
      new Set(["a", "b"]),
    );
    expect(read((p) => ({ ...p, step: () => "Warn" }))).toBeUndefined();
  });
});
