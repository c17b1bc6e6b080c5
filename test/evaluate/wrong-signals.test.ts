// Arbiters that the `faults` and `street` suites ought to fail.
import { expect, test } from "vitest";
import { FAULTS_SUITE, STREET_SUITE } from "../../src/lib/evaluate/rows.js";
import { playRun } from "../../src/lib/evaluate/trace.js";
import { createGuardian } from "../../src/lib/guardian/index.js";
import { scenarioNamed } from "../../src/lib/protocols/catalogue.js";
import { faultAnswer, faultCellsOf } from "../../src/lib/studies/faults.js";
import { times } from "../guardian/drive.js";
import { missedRows } from "./made-up-runs.js";
import { benchNamed, scored, scripted } from "./simulate.js";

/** guardian, given what `change` makes of its inputs. */
function guardianGiven(change) {
  let guardian;
  const decide = (cycle, ...inputs) =>
    (guardian = cycle === 0 ? createGuardian() : guardian).step(...change(...inputs));
  return scripted(decide, {}, { allLanes: true });
}

const missed = (suite, bench, trials) =>
  missedRows(scored(suite, bench, trials).judge()).map((id) => id.replace("scenario:", ""));

test("the faults suite judges 89 faulty cells and 10 blind ones, and shows one more", () => {
  const blind = FAULTS_SUITE.rows.filter(({ id }) => id.includes("-blind/"));
  expect([FAULTS_SUITE.rows.length, blind.length, FAULTS_SUITE.trials]).toEqual([99, 10, 200]);
  expect(FAULTS_SUITE.unjudged).toMatchObject([{ id: "scenario:faults/camera-silent/stopped" }]);
});

test("half of its runs state no errors", () => {
  const scenario = scenarioNamed("faults/radar-late/passing");
  const states = (seed) =>
    playRun(scenario, seed, benchNamed("silent")).frames[20].reports.some((r) => r.rangeSdM);
  expect(times(200, states).filter(Boolean).length / 200).toBeCloseTo(0.5, 0.7);
});

test.each([
  ["radar", "camera"],
  ["camera", "radar"],
])("a rule that trusts the %s alone, while it claims to work, fails it", (own, other) => {
  const trusting = guardianGiven((reports, ego, status) =>
    status[own] === "blind"
      ? [reports, ego, status]
      : [reports.filter(({ sensor }) => sensor === own), ego, { [other]: "blind" }],
  );
  const tally = scored(FAULTS_SUITE, trusting, 4);
  expect(missedRows(tally.judge())).toEqual(
    expect.arrayContaining([
      `scenario:faults/${own}-silent/slower`,
      `scenario:faults/${own}-frozen/braking`,
    ]),
  );
  expect(faultAnswer("it", faultCellsOf(tally))[0]).toMatch(/goes wrong too often in \d+ of 99/);
});

test("a rule that ignores everything at rest fails the street suite", () => {
  const moving = guardianGiven((reports, ego, status) => [
    reports.filter(({ rangeRateMps }) => Math.abs(rangeRateMps + ego.speedMps) > 3.5),
    ego,
    status,
  ]);
  expect(missed(STREET_SUITE, moving, 5)).toEqual(
    expect.arrayContaining(["street/weave-threat", "street/gyro-threat", "street/backing-up"]),
  );
});

test("a rule that brakes for any report within 2.5 m and 3 s fails every quiet family of it", () => {
  const isNear = ({ rangeM, rangeRateMps, lateralM }, { speedMps, yawRateRadps }) =>
    Math.abs(lateralM - (yawRateRadps / speedMps / 2) * rangeM ** 2) < 2.5 &&
    (rangeM < -3 * rangeRateMps || rangeM < speedMps);
  const eager = scripted(
    (_, reports, ego) => (reports.some((one) => isNear(one, ego)) ? "Brake" : "NoAction"),
    {},
    { allLanes: true },
  );
  const quiet = ["weave-queue", "s-bend", "gyro-parked", "wheel-spin", "roadside", "bold-ghosts"];
  expect(missed(STREET_SUITE, eager, 20)).toEqual(
    expect.arrayContaining(
      [...quiet, "weave-queue/alerts", "roadside/alerts"].map((one) => `street/${one}`),
    ),
  );
});

test("roadside posts are seen by the radar alone, and only now and then", () => {
  const bench = scripted(() => "NoAction", {}, { allLanes: true });
  const { frames } = playRun(scenarioNamed("street/roadside"), 1, bench);
  const ofFirst = frames
    .slice(2, 80)
    .flatMap(({ reports }) => reports.filter(({ objectId, ghost }) => objectId === 1 && !ghost));
  expect(new Set(ofFirst.map(({ sensor }) => sensor))).toEqual(new Set(["radar"]));
  expect(ofFirst.length / 78).toSatisfy((share) => share > 0.2 && share < 0.9);
});
