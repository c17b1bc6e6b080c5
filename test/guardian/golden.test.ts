import { describe, expect, it } from "vitest";
import { guardianWith } from "../../src/lib/arbiters/built-in.js";
import { benchFor } from "../../src/lib/evaluate/bench.js";
import { trace } from "../../src/lib/evaluate/trace.js";
import { scenarioNamed } from "../../src/lib/protocols/catalogue.js";
import { NOISELESS } from "../../src/lib/sim/sensors/settings.js";

/** Each change of decision in a noiseless run, as [cycle, decision]. */
function changesIn(name) {
  const bench = benchFor(guardianWith(), { sensors: NOISELESS });
  return trace(scenarioNamed(name), 1, bench)
    .frames.filter(({ decision }, i, all) => decision !== (all[i - 1]?.decision ?? "NoAction"))
    .map(({ cycle, decision }) => [cycle, decision]);
}

// The true crossings of 2.5 s and 1.4 s, and then the golden cycles of Warn and Brake.
const THREATS = [
  ["hard-braking", 71, 86, 70, 83],
  ["cut-in", 42, 64, 41, 63],
  ["ccrb-12m-2", 75, 86, 74, 85],
  ["ccrb-12m-6", 53, 60, 53, 59],
  ["ccrb-40m-2", 125, 141, 124, 140],
  ["ccrb-40m-6", 78, 92, 77, 89],
];

describe("without noise", () => {
  it.each(THREATS)(
    "%s is decided on time or up to 0.2 s early, and Brake stays through contact",
    (name, warnCycle, brakeCycle) => {
      const upTo = (cycle) => expect.toBeOneOf([0, 1, 2, 3, 4].map((early) => cycle - early));
      expect(changesIn(name)).toEqual([
        [upTo(warnCycle), "Warn"],
        [upTo(brakeCycle), "Brake"],
      ]);
    },
  );

  it.each(THREATS)("%s repeats its golden run", (name, _warn, _brake, warnCycle, brakeCycle) => {
    expect(changesIn(name)).toEqual([
      [warnCycle, "Warn"],
      [brakeCycle, "Brake"],
    ]);
  });

  it.each(["constant-lead", "empty-road", "benign-following", "closed-benign-following"])(
    "%s raises nothing",
    (name) => {
      expect(changesIn(name)).toEqual([]);
    },
  );
});
