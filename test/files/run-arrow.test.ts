import { tableToIPC } from "apache-arrow";
import { expect, test } from "vitest";
import { builtIn } from "../../src/lib/arbiters/built-in.js";
import { benchFor } from "../../src/lib/evaluate/bench.js";
import { runTrials } from "../../src/lib/evaluate/runs/run.js";
import { arrowOf, readArrow } from "../../src/lib/files/run-arrow.js";
import { scenarioNamed } from "../../src/lib/protocols/catalogue.js";

test("runs of both loops come back from Arrow, with null, infinity and the largest seed", () => {
  const rows = ["guardian", "silent", "always-warn"].flatMap((arbiter) =>
    ["cut-in", "closed-stopped-80"].flatMap((name) => {
      const trials = { scenario: scenarioNamed(name), firstSeed: 2 ** 32 - 1, count: 1 };
      return runTrials(trials, benchFor(builtIn(arbiter))).map((run) => ({ arbiter, ...run }));
    }),
  );
  const back = readArrow(tableToIPC(arrowOf(rows, { label: "simulation preview" })));
  expect(rows.map((row) => row.firstWarnTtcS)).toEqual(expect.arrayContaining([null, Infinity]));
  expect(back.rows).toMatchObject(rows);
  expect([back.rows[0].finish, back.rows[1].endsInBrake]).toEqual([null, null]);
  expect(back.metadata.get("label")).toBe("simulation preview");
});
