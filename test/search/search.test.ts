import { describe, expect, it } from "vitest";
import { benchFor } from "../../src/lib/evaluate/bench.js";
import { acceptanceSuite } from "../../src/lib/evaluate/rows.js";
import { trace } from "../../src/lib/evaluate/trace.js";
import { parseScenario } from "../../src/lib/files/scenario-file.js";
import { createGuardian } from "../../src/lib/guardian/index.js";
import {
  describeCoverage,
  describeFailure,
  searchVerdict,
} from "../../src/lib/report/search-report.js";
import { findingOf } from "../../src/lib/search/finding.js";
import { cellFile, marginMap } from "../../src/lib/search/margin-map.js";
import { search } from "../../src/lib/search/search.js";
import { scored } from "../evaluate/simulate.js";
import { FAULTS, planted, poolFor } from "./planted.js";

const SPEC = { name: "test", settings: {} };
const [MISSED_BAND, NEEDLESS_BAND, CRAWLING, PASSING, FAST] = Object.values(FAULTS);

const searchWith = (create, kinds, { ranges = {}, budget = 3000, seed = 1, batchRuns } = {}) =>
  search(poolFor(create, batchRuns), SPEC, { budget, seed, domain: { kinds, ranges } });
const clear = ({ findings }) => findings.filter(({ frequency }) => frequency === "nearly always");
const within = (min, max) => expect.toSatisfy((value) => value >= min && value <= max);

function expectReproduced(finding, create) {
  const scenario = parseScenario("found.json", JSON.stringify(finding.scenario));
  const bench = benchFor({ name: "test", create });
  expect(scored(acceptanceSuite([scenario]), bench, 20).judge().passed).toBe(false);
  expect(trace(scenario, finding.seed, bench).failedRows).toHaveLength(1);
}

describe("a search finds, shrinks and reproduces", () => {
  it("a missed Brake in 1% of the speed range, as one plain stopped car", async () => {
    const create = planted(MISSED_BAND);
    const found = clear(
      await searchWith(create, ["stopped", "crawling", "cut-out"], {
        ranges: { cutTtcS: [3, 4] },
        budget: 6000,
      }),
    );
    expect(found).toMatchObject([
      {
        hazard: "contact",
        kind: "stopped",
        values: { speedKph: 87, offsetM: 0, startTtcS: 5 },
        region: {
          kinds: expect.arrayContaining(["stopped", "crawling", "cut-out"]),
          speedsKph: [within(86.2, 87), within(87, 87.5)],
        },
        failureRate: 1,
        scenario: { expect: "no-contact" },
      },
    ]);
    expectReproduced(found[0], create);
  });

  it.each([
    [
      "a needless Brake in 1% of the speed range",
      NEEDLESS_BAND,
      ["slower"],
      { speedKph: 53 },
      "timely-brake",
    ],
    [
      "a missed Brake for one crawling speed",
      CRAWLING,
      ["stopped", "crawling"],
      { crawlKph: within(6, 9) },
      "no-contact",
    ],
    [
      "a Brake for a parked car at one distance",
      PASSING,
      ["empty", "passing"],
      { asideM: 2.5, side: -1 },
      "no-brake",
    ],
  ])("%s", async (_, fault, kinds, values, expectation) => {
    const create = planted(fault);
    const [finding] = clear(await searchWith(create, kinds));
    expect(finding).toMatchObject({ values, scenario: { expect: expectation } });
    expectReproduced(finding, create);
  });

  it("a rare fault beside a common one", async () => {
    const speeds = clear(await searchWith(planted(FAST, MISSED_BAND), ["stopped"])).map(
      ({ values }) => values.speedKph,
    );
    expect(speeds.sort((a, b) => a - b)).toEqual([87, within(115, 145)]);
  });

  it("a fault that is everywhere, whole, however small the budget", async () => {
    const silent = () => ({ step: () => "NoAction" });
    const { findings } = await searchWith(silent, ["stopped"], { budget: 500 });
    const speeds = findings.flatMap(({ region }) => region.speedsKph);
    expect([Math.min(...speeds), Math.max(...speeds)]).toEqual([within(10, 12), within(140, 145)]);
  });

  it("a Brake for a parked car as that, though it brakes early for a stopped one too", async () => {
    const onSight = () => ({
      allLanes: true,
      step: (reports) =>
        reports.some(({ confidence }) => confidence > 0.5) ? "Brake" : "NoAction",
    });
    const { findings } = await searchWith(onSight, ["stopped", "passing"], { budget: 1000 });
    expect(findings.map(({ kind }) => kind)).toContain("passing");
  });

  it("a car that crawls on at the lead until time is up", async () => {
    const crawler = () => ({
      step: (_, { speedMps }) =>
        speedMps > 0.3 ? { decision: "Brake", decelMps2: Math.min(9, speedMps) } : "NoAction",
    });
    const ranges = { speedKph: [50, 50], offsetM: [0, 0], startTtcS: [8, 8] };
    const { findings } = await searchWith(crawler, ["stopped"], { budget: 500, ranges });
    expect(findings).toContainEqual(
      expect.objectContaining({ hazard: "contact", finish: "timeout" }),
    );
  });

  it("a fault of rare seeds, apart, in a file that still fails", async () => {
    const jumpy = () => {
      let ghosts = 0;
      const step = (reports) =>
        (ghosts += reports.filter(({ rangeM }) => rangeM < 8).length) >= 6 ? "Brake" : "NoAction";
      return { step };
    };
    const { findings } = await searchWith(jumpy, ["empty"]);
    expect(findings).toMatchObject([
      { frequency: "on rare seeds", name: expect.stringMatching(/^rare-/) },
    ]);
    expectReproduced(findings[0], jumpy);
  });
});

describe("a search", () => {
  it("gives the same findings for a seed however its runs are batched, within its budget", async () => {
    const once = (options) =>
      searchWith(planted(FAST), ["stopped", "braking"], { budget: 1000, ...options });
    const result = await once({});
    expect(await once({ batchRuns: 7 })).toEqual(result);
    expect(await once({ seed: 2 })).not.toEqual(result);
    expect(result.runs.total).toBeLessThanOrEqual(1000);
  });

  it("blames nobody for unavoidable contacts, and then says what it covered but not 'safe'", async () => {
    const silent = () => ({ step: () => "NoAction" });
    const ranges = { slowerKph: [60, 110], cutTtcS: [0.5, 0.6], lateralMps: [2, 2.5] };
    const result = await searchWith(silent, ["cut-in"], { ranges, budget: 500 });
    expect(result).toMatchObject({ findings: [], covered: { kinds: ["cut-in"], ranges } });
    expect(result.unavoidableContacts).toBeGreaterThan(100);
    expect(searchVerdict(result)).toMatch(/^No failure was found(?!.*safe)/);
  });

  it("meets people at up to 80 km/h, and says so", async () => {
    const within = (speedKph) =>
      searchWith(createGuardian, ["crossing"], { ranges: { speedKph }, budget: 500 });
    const result = await within([70, 90]);
    expect(describeCoverage(result, "road")).toContain("People are met at up to 80 km/h.");
    expect(describeCoverage(result, "basic").join()).toContain("no width or class");
    await expect(within([81, 90])).rejects.toThrow("people met at over 80 km/h");
  });

  it("refuses a domain with no sensible encounter in it", async () => {
    const ranges = { speedKph: [10, 20], slowerKph: [50, 60] };
    await expect(searchWith(planted(), ["slower"], { ranges })).rejects.toThrow(
      "no encounter in the domain",
    );
  });
});

it("a map gives the margin, the contacts and the unavoidable region", async () => {
  const options = {
    kind: "stopped",
    x: "speedKph",
    y: "startTtcS",
    columns: 3,
    rows: 10,
    seed: 1,
    trials: 2,
  };
  const cells = await marginMap(
    poolFor(planted(FAST)),
    { ...SPEC, settings: { car: { decelMps2: 6 } } },
    options,
  );
  expect(cells.slice(0, 3)).toMatchObject([
    { x: [10, 55], y: [3, 3.5], threat: "avoidable", marginS: within(0, 1), contacts: 0 },
    { threat: "avoidable" },
    { threat: "unavoidable", marginS: null, contacts: 2 },
  ]);
  expect(cells.at(-1)).toMatchObject({ threat: "avoidable", contacts: 2 });
});

it("a map cell's worst run is the contact that has its least margin", async () => {
  // It brakes when a noisy range first reads under 3 m, which is too late.
  const create = () => ({
    step: (reports) => (reports.some(({ rangeM }) => rangeM < 3) ? "Brake" : "NoAction"),
  });
  const options = { kind: "stopped", x: "speedKph", y: "startTtcS", columns: 3, rows: 4, seed: 1 };
  const cells = await marginMap(poolFor(create), SPEC, { ...options, trials: 5 });
  const crashed = cells.filter(({ contacts, marginS }) => contacts === 5 && marginS !== null);
  const marginsS = crashed.map((cell) => {
    const scenario = parseScenario("cell.json", JSON.stringify(cellFile(cell, SPEC)));
    return trace(scenario, cell.worstSeed, benchFor({ name: "test", create })).run.marginS;
  });
  expect(marginsS).toEqual(crashed.map(({ marginS }) => marginS));
  expect(crashed.some(({ worstSeed }) => worstSeed > 1)).toBe(true);
});

it("a needless Brake is told with the contacts that follow it", () => {
  const region = { hazard: "early-brake", kinds: ["slower"], speedsKph: [50, 50] };
  const values = { speedKph: 50, slowerKph: 20, startTtcS: 5, offsetM: 0 };
  const told = (...finishes) => {
    const runs = finishes.map((finish, seed) => ({ seed, finish, earlyBrake: true }));
    return describeFailure(findingOf(region, { kind: "slower", values }, SPEC, runs, runs[0]));
  };
  expect(told("clear", "contact", "contact")).toBe(
    "a Brake for nothing (and then contact, in 2 runs)",
  );
  expect(told("clear")).toBe("a Brake for nothing");
});

describe("a search of people finds, and writes as a file that fails,", () => {
  /** guardian, less the reports that `drops` picks, and with a Brake for those that `fears` does. */
  const flawed =
    ({ drops = () => false, fears = () => false }) =>
    () => {
      const guardian = createGuardian();
      const step = (reports, ...rest) => {
        const decision = guardian.step(
          reports.filter((report) => !drops(report)),
          ...rest,
        );
        return reports.some(fears) ? "Brake" : decision;
      };
      return { allLanes: true, step };
    };
  const isAside = ({ lateralM }) => Math.abs(lateralM) > 1;

  it.each([
    ["crossing", "contact", { drops: isAside }],
    ["emerging", "contact", { drops: isAside }],
    [
      "stopping-short",
      "early-brake",
      { fears: (report) => report.confidence > 0.5 && report.rangeM < 40 },
    ],
  ])("a fault in the kind %s: %s", async (kind, hazard, flaw) => {
    const create = flawed(flaw);
    const found = clear(
      await searchWith(create, [kind], { ranges: { speedKph: [25, 35] }, budget: 600 }),
    );
    expect(found[0]).toMatchObject({ kind, hazard });
    expect(found[0].scenario.objects.at(-1).crossing).toBeDefined();
    expectReproduced(found[0], create);
  });
});
