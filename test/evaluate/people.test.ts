import { describe, expect, it } from "vitest";
import { benchFor } from "../../src/lib/evaluate/bench.js";
import { PEOPLE_SUITE } from "../../src/lib/evaluate/rows.js";
import { createGuardian } from "../../src/lib/guardian/index.js";
import { missedRows } from "./made-up-runs.js";
import { benchNamed, scored } from "./simulate.js";

it("guardian meets every row of the people suite", () => {
  const table = scored(PEOPLE_SUITE, benchNamed("guardian"), 200).judge();
  expect([missedRows(table), table.rows.length, table.partial]).toEqual([[], 17, false]);
});

/** @param habit Is given a sound guardian's `step`, and makes the one that is judged. */
function missedWith(habit) {
  const create = () => {
    const guardian = createGuardian();
    return { allLanes: true, step: habit((...inputs) => guardian.step(...inputs)) };
  };
  return missedRows(scored(PEOPLE_SUITE, benchFor({ name: "habit", create }), 20).judge()).map(
    (id) => id.replace(/.*?people\//, ""),
  );
}

const keeping = (test) => (step) => (reports, ego, status) =>
  step(
    reports.filter((report) => test(report, ego)),
    ego,
    status,
  );

const isPerson = ({ objectClass }) => objectClass === "pedestrian" || objectClass === "cyclist";

/** It heeds an id from the camera's first class for it that `counts`. */
const byClass = (counts) => (step) => {
  const known = new Set();
  return keeping((report) =>
    (counts(report) ? known.add(report.objectId) : known).has(report.objectId),
  )(step);
};

describe("the people suite names the fault of an arbiter that", () => {
  it("ignores whatever is slow", () => {
    const missed = missedWith(
      keeping(({ rangeRateMps }, { speedMps }) => speedMps + rangeRateMps > 2),
    );
    expect(missed).toContain("in-the-lane");
    expect(missed).not.toContain("on-the-pavement");
  });

  it("brakes for every person it sees", () => {
    const wary =
      (step) =>
      (reports, ...rest) => {
        const decision = step(reports, ...rest);
        return reports.some((report) => isPerson(report) && report.confidence > 0.5)
          ? "Brake"
          : decision;
      };
    expect(missedWith(wary)).toEqual(
      expect.arrayContaining([
        "on-the-pavement",
        "stops-at-the-kerb",
        "clears-in-time",
        "overtaken",
        "early-alerts",
      ]),
    );
  });

  it("ignores lateral motion", () => {
    const whereItIs = (step) => (reports, ego, status) => {
      const inPath = reports.filter(({ lateralM }) => Math.abs(lateralM) < 1.3);
      return step(
        inPath.map((report) => ({ ...report, lateralM: undefined })),
        ego,
        status,
      );
    };
    const missed = missedWith(whereItIs);
    expect(missed).toEqual(expect.arrayContaining(["walks-across", "runs-across", "rides-across"]));
    expect(missed).not.toContain("in-the-lane");
  });

  it("needs the class, which the ten families alone do not show", () => {
    const missed = missedWith(byClass(({ objectClass }) => objectClass !== undefined));
    expect(missed.filter((name) => name !== "hidden-child")).toEqual(["no-class"]);
  });

  it("believes a wrong class", () => {
    // It takes whatever has been called a vehicle to keep to its lane.
    const trusting = (step) => {
      const vehicles = new Set();
      return keeping(({ objectId, objectClass, confidence, lateralM }) => {
        if (objectClass === "vehicle" && confidence > 0.5) vehicles.add(objectId);
        return !vehicles.has(objectId) || Math.abs(lateralM) < 1.3;
      })(step);
    };
    expect(missedWith(trusting).filter((name) => name !== "hidden-child")).toEqual(["wrong-class"]);
  });

  it("warns of every person it sees", () => {
    const nagging =
      (step) =>
      (reports, ...rest) => {
        const decision = step(reports, ...rest);
        const seesOne = reports.some((report) => isPerson(report) && report.confidence > 0.5);
        return decision === "NoAction" && seesOne ? "Warn" : decision;
      };
    expect(missedWith(nagging)).toEqual([
      "on-the-pavement/alerts",
      "overtaken/alerts",
      "early-alerts",
    ]);
  });

  it("never warns", () => {
    const abrupt =
      (step) =>
      (...inputs) =>
        step(...inputs) === "Brake" ? "Brake" : "NoAction";
    expect(missedWith(abrupt)).toEqual(
      expect.arrayContaining(["in-the-lane/warning", "rides-ahead/warning"]),
    );
  });
});
