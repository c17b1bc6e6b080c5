import { describe, expect, it } from "vitest";
import { guardianWith } from "../../src/lib/arbiters/built-in.js";
import { userArbiter } from "../../src/lib/arbiters/user-arbiter.js";
import { benchFor } from "../../src/lib/evaluate/bench.js";
import { runTrials } from "../../src/lib/evaluate/run.js";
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
    [() => ({ decision: "Warn" }), "it returned an object"],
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
