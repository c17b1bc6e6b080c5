import { expect, test } from "vitest";
import { CRASH_TABLE, guardian, guardianJson } from "../scripts/in-process.js";
import { scratch } from "../scripts/scratch.js";
import { fieldsOf } from "./fields.js";

// Users' scripts read these fields of commit ee5c461. One may be added, but none renamed or taken away.

const { path, write } = scratch();

const fields = async (...args) => fieldsOf((await guardianJson(...args)).json);

const atLeast = (released) =>
  Object.fromEntries(
    Object.entries(released).map(([at, names]) => [at, expect.arrayContaining(names.split(" "))]),
  );

const HEADING = "label arbiter settings caveat";
const INTERVAL = "lower upper";
const TARGET = "unit bound value";

test("metrics keeps its JSON fields", async () => {
  const command = "metrics --trials 2 --arbiter silent";
  const check =
    "scenario label status value interval bound trialsNeeded runs responders percentile99 failures failingSeeds";
  await guardian(command, "--save-reference", path("r.json"));
  expect(await fields(command, "--reference", path("r.json"))).toMatchObject(
    atLeast({
      ".": `${HEADING} seed trials confidence passed partial rows reference replays`,
      ".rows": "id kind title origin target status worst margin partial checks",
      ".rows.target": TARGET,
      ".rows.worst": check,
      ".rows.worst.interval": INTERVAL,
      ".rows.checks": check,
      ".rows.checks.interval": INTERVAL,
      ".reference": "file passed checks",
      ".reference.checks": "row label successes trials reference test",
      ".reference.checks.reference": "successes trials",
      ".reference.checks.test": "threshold cutoff falseAlarmChance passed",
      ".replays": "row scenario seed command",
    }),
  );
});

test("trace keeps its JSON fields", async () => {
  expect(await fields("trace --scenario closed-stopped-80 --arbiter fixed-ttc")).toMatchObject(
    atLeast({
      ".": `${HEADING} scenario seed run failedRows evidence frames`,
      ".run":
        "scenario seed finish impactKph leastGapM firstWarnTtcS firstBrakeTtcS warnLeadS releaseDelayS brakeOnsets alertEpisodes tooClose needlessAlerts overSpeed",
      ".failedRows": "id title",
      ".evidence": "transitions dropped",
      ".evidence.transitions": "cycle rule change message",
      ".frames": "cycle timeS truth ego reports decision explanation",
      ".frames.truth": "rangeM closingMps ttcS",
      ".frames.ego": "speedMps accelMps2",
      ".frames.reports": "sensor objectId rangeM rangeRateMps confidence ghost",
      ".frames.explanation": "decision reason track warnTtcS brakeTtcS channels malformedReports",
      ".frames.explanation.track": "id rangeM rangeRateMps accelMps2 ttcS backedBy coasting",
      ".frames.explanation.channels": "radar camera",
    }),
  );
});

test("replay keeps its JSON fields", async () => {
  const log = write("log.csv", "time_s,range_m,range_rate_mps\n0,5,-10\n");
  const summary =
    "hours km warnEpisodes brakeEpisodes brakeEpisodesAbove10Kph warnsPer100Km brakesPer100Km alertS alertShare speedlessS notApplicableS";
  expect(await fields("replay --arbiter per-report", log)).toMatchObject(
    atLeast({
      ".": "arbiter settings caveat seed summary files otherFiles",
      ".summary": summary,
      ".files": "file summary counts unusedColumns warnings episodes",
      ".files.summary": summary,
      ".files.counts":
        "rows reports outOfPath malformed blankCells runs lateRows pauses titleRows emptyRows",
      ".files.episodes": "run startS endS decision reason egoSpeedKph",
    }),
  );
});

test("protocol keeps its JSON fields", async () => {
  expect(await fields("protocol euro-ncap-2026 --trials 1 --arbiter silent")).toMatchObject(
    atLeast({
      ".": `${HEADING} protocol title seed trials passed scope cells replays`,
      ".scope": "checked notChecked",
      ".cells":
        "scenario test cell warningOnly passed trials contacts timeouts worstImpactKph leastGapM driverOnlyStops unwarnedBrakes tooCloseRuns needlessAlertRuns overSpeedRuns contactInterval colour medianWarnTtcS medianWarnLeadS failingSeeds",
      ".cells.contactInterval": INTERVAL,
      ".replays": "scenario seed command",
    }),
  );
});

test("crashes keeps its JSON fields", async () => {
  expect(await fields("crashes --arbiter silent", write("c.csv", CRASH_TABLE))).toMatchObject(
    atLeast({
      ".": `${HEADING} file seed trials profiles cases dropped assumption scope results replays`,
      ".scope": "checked notChecked",
      ".results": "driver runs contacts timeouts avoided avoidedInterval meanImpactKph failures",
      ".results.avoidedInterval": INTERVAL,
      ".results.failures": "scenario seed impactKph",
      ".replays": "scenario seed command",
    }),
  );
});

test("compare keeps its JSON fields", async () => {
  expect(await fields("compare guardian always-warn --trials 2")).toMatchObject(
    atLeast({
      ".": "a b seed trials confidence regressed rows replays",
      ".a": `${HEADING} name`,
      ".b": `${HEADING} name`,
      ".rows": "id title target statusA statusB regressed checks",
      ".rows.target": TARGET,
      ".rows.checks":
        "scenario label a b better worse pValue movement lostSeeds wonSeeds mostShifted",
      ".rows.checks.mostShifted": "seed a b",
      ".replays": "row scenario seed change commandA commandB",
    }),
  );
});

test("list keeps its JSON fields", async () => {
  const { json } = await guardianJson("list");
  expect(fieldsOf(json)).toMatchObject(
    atLeast({
      ".": "arbiters protocols scenarios settings",
      ".scenarios": "name actors title",
    }),
  );
  expect(Object.keys(json.settings)).toEqual(["arbiter", "sensors", "car"]);
  expect(Object.keys(json.settings.car.decelMps2)).toEqual(
    expect.arrayContaining(["default", "min", "max", "unit", "reason"]),
  );
});
