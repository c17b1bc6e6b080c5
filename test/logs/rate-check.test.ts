import { expect, test } from "vitest";
import { builtIn } from "../../src/lib/arbiters/built-in.js";
import { benchFor } from "../../src/lib/evaluate/bench.js";
import { trace } from "../../src/lib/evaluate/trace.js";
import { logOf } from "../../src/lib/logs/write-log.js";
import { scenarioNamed } from "../../src/lib/protocols/catalogue.js";
import { csv, HEADER, replay, times } from "./replay.js";

/** A lead that closes at 5 m/s, with its rate written `factor` times as large. */
const warningsAt = (factor) =>
  replay(
    csv(
      HEADER,
      times(100, (i) => `${i / 10},${80 - i / 2},${-5 * factor}`),
    ),
  ).warnings;

test("a rate of the wrong sign gets a warning", () => {
  expect(warningsAt(-1)).toEqual([expect.stringMatching(/radar's .* disagree in sign/)]);
});

test.each([
  ["km/h", 3.6],
  ["mph", 2.237],
  ["m/s beside a range in feet", 0.3048],
  ["zeros", 0],
])("a rate in %s gets a warning", (_, factor) => {
  expect(warningsAt(factor)).toEqual([expect.stringMatching(/disagree in scale/)]);
});

test("a rate that is right, or off by less than any unit, gets none", () => {
  expect([1, 0.6, 1.8].flatMap(warningsAt)).toEqual([]);
});

test("ghosts that share an id on an empty road get none", () => {
  const bench = benchFor(builtIn("silent"));
  const logs = times(100, (seed) => {
    const log = logOf(trace(scenarioNamed("empty-road"), seed, bench).frames, String(seed));
    return seed === 0 ? log : log.slice(log.indexOf("\n") + 1);
  });
  const { counts, warnings } = replay(logs.join(""));
  expect(counts.reports).toBeGreaterThan(500);
  expect(warnings).toEqual([]);
});
