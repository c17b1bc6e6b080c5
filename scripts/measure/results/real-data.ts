import { readdirSync } from "node:fs";
import { basename, join } from "node:path";
import type { LabelScore } from "../../../src/lib/logs/labels/label-score.js";
import type { DrivingSummary } from "../../../src/lib/logs/summary.js";
import type { CrashOutput } from "../../../src/lib/report/crash-report.js";
import {
  count,
  fixed,
  formatBound,
  formatInterval,
  percent,
} from "../../../src/lib/report/format.js";
import type { MetricsResult } from "../../../src/lib/report/metrics-report.js";
import { PRESET_NAMES } from "../../../src/lib/sim/sensors/settings.js";
import { resultOf } from "../compiled.js";
import { fittedTable } from "./fitted.js";
import { ARBITERS, sum } from "./simulated.js";

interface Replayed {
  summary: DrivingSummary;
  labels: LabelScore;
}

const DRIVE_SEEDS = [1, 2, 3, 4, 5];
const ALKS_SAMPLE = 500;

const driven = (data: string, options: string): DrivingSummary =>
  resultOf<Replayed>(`replay --simulate-sensors ${options}`, join(data, "drives")).summary;

const bounded = (episodes: number, upperPer100Km: number | null): string =>
  `${count(episodes)} (${formatBound(upperPer100Km ?? Infinity)})`;

function benefitRow(data: string, arbiter: string, preset: string): string[] {
  const bench = `--arbiter ${arbiter} --sensors ${preset}`;
  const table = join(data, "quadris/Combined_incidents.csv");
  const [alone, robot] = resultOf<CrashOutput>(`crashes ${bench}`, table).results;
  const driving = driven(data, bench);
  return [
    `\`${arbiter}\``,
    preset,
    `${percent(alone.avoided)} (${formatInterval(alone.avoidedInterval, "share")})`,
    percent(robot.avoided),
    percent(alone.injuryRiskReduction),
    bounded(driving.brakeEpisodes, driving.brakesPer100KmUpper),
    count(driving.brakeEpisodesAbove10Kph),
    driving.brakeCosts ? fixed(driving.brakeCosts.meanSpeedLostKph, 0, "km/h") : "",
    bounded(driving.warnEpisodes, driving.warnsPer100KmUpper),
  ];
}

function seedsRow(data: string, preset: string): string[] {
  const drives = DRIVE_SEEDS.map((seed) => driven(data, `--sensors ${preset} --seed ${seed}`));
  return [
    preset,
    drives.map(({ brakeEpisodes }) => brakeEpisodes).join(", "),
    drives.map(({ brakeEpisodesAbove10Kph }) => brakeEpisodesAbove10Kph).join(", "),
    drives.map(({ warnsPer100Km }) => fixed(warnsPer100Km, 1)).join(", "),
  ];
}

function quietRow(data: string, name: string): string[] {
  const { summary } = resultOf<Replayed>("replay", join(data, "radar", name));
  const { km, trackedShare, brakeEpisodes, warnEpisodes, alertShare } = summary;
  const alerts = [
    bounded(brakeEpisodes, summary.brakesPer100KmUpper),
    bounded(warnEpisodes, summary.warnsPer100KmUpper),
  ];
  return [`\`${name}\``, fixed(km, 1, "km"), percent(trackedShare), ...alerts, percent(alertShare)];
}

function sceneryRow(data: string, overlapMS: number): string[] {
  const param = `--param stillOverlapMS=${overlapMS}`;
  const town = ["", " --fault radar:misaligned=1"].flatMap((fault) => {
    const { summary } = resultOf<Replayed>(`replay ${param}${fault}`, join(data, "radar/town.csv"));
    return [percent(summary.alertShare), fixed(summary.brakeS, 1, "s")];
  });
  const { rows } = resultOf<MetricsResult>(
    `metrics ${param} --suite road --scenario road/camera-blind`,
  );
  const blind = rows.find(({ id }) => id === "scenario:road/camera-blind")?.worst;
  return [String(overlapMS), ...town, count(blind?.failures ?? NaN)];
}

function eventsRow(data: string, name: string): string[] {
  const [events, log] = ["100car-events.csv", name].map((file) => join(data, "radar", file));
  const { labels } = resultOf<Replayed>("replay --labels", events, log);
  return [
    `\`${name}\``,
    `${labels.caught} of ${labels.events}`,
    fixed(labels.warningS?.median, 1, "s"),
    ...[labels.brakesEndedBefore, labels.brakesBegunBefore].map(count),
    percent(labels.alertShareBefore),
  ];
}

function variationRow(label: string, files: readonly string[], options: string): string[] {
  const results = files.flatMap(
    (file) => resultOf<MetricsResult>(`metrics ${options} --scenario`, file).variations ?? [],
  );
  const columns = [
    "cases",
    "runs",
    "avoidableContacts",
    "unavoidableContacts",
    "timeouts",
    "earlyBrakes",
  ] as const;
  return [label, ...columns.map((column) => count(sum(results, (result) => result[column])))];
}

function variationRows(data: string): string[][] {
  const filesIn = (folder: string): string[] =>
    readdirSync(join(data, "openscenario", folder))
      .filter((name) => name.endsWith(".xosc"))
      .sort()
      .map((name) => join(data, "openscenario", folder, name));
  const ncap = [
    ["Euro NCAP 2023", "AEB_C2C_2023/Variations"],
    ["Euro NCAP 2026, standard range", "CA-FC_2026/Variations/StandardRange"],
    ["Euro NCAP 2026, extended range", "CA-FC_2026/Variations/ExtendedRange"],
    ["Euro NCAP 2026, single executions", "CA-FC_2026/Variations/SingleExecution"],
  ];
  const alksLabel = (file: string): string =>
    basename(file, ".xosc")
      .replace(/alks_scenario_(\d)_(\d)_(\d)/, "ALKS $1.$2.$3,")
      .replace("_variation", "")
      .replaceAll("_", " ");
  return [
    ...ncap.map(([label, folder]) =>
      variationRow(label, filesIn(`ncap/OpenSCENARIO/NCAP/${folder}`), "--trials 20"),
    ),
    ...filesIn("alks/logical_scenarios").map((file) =>
      variationRow(alksLabel(file), [file], `--trials 2 --sample ${ALKS_SAMPLE}`),
    ),
  ];
}

// prettier-ignore
export const REAL_DATA_TABLES = {
  fitted: fittedTable,
  radar: (data: string) => [
    ["Recording", "Distance", "Time with a track", "Brakes (bound)", "Warns (bound)", "Time in alert"],
    ...["town.csv", "comma2k19.csv"].map((name) => quietRow(data, name)),
  ],
  scenery: (data: string) => [
    ["`stillOverlapMS`", "Town: in alert", "In Brake", "With its radar 1° askew: in alert", "In Brake", "Camera blind: contacts in 1,000"],
    ...[0.1, 0.3, 0.6, 0.9, 1.2, 1.8].map((overlapMS) => sceneryRow(data, overlapMS)),
  ],
  events: (data: string) => [
    ["Recording", "Events alerted", "Median warning", "Brakes over before the event", "Brakes begun before it", "Time in alert before it"],
    ...["100car-lateral.csv", "100car.csv"].map((name) => eventsRow(data, name)),
  ],
  benefit: (data: string) => [
    ["Arbiter", "Sensors", "Crashes avoided, no driver", "With the robot", "Injury risk avoided, no driver", "False Brakes (bound)", "Of them above 10 km/h", "Mean speed lost", "False Warns (bound)"],
    ...PRESET_NAMES.flatMap((preset) => ARBITERS.map((name) => benefitRow(data, name, preset))),
  ],
  drives: (data: string) => [
    ["Sensors", "False Brakes", "Of them above 10 km/h", "False Warns per 100 km"],
    ...PRESET_NAMES.map((preset) => seedsRow(data, preset)),
  ],
  openscenario: (data: string) => [
    ["Variation files", "Cases", "Runs", "Avoidable contacts", "Too late to blame", "Timeouts", "Early Brakes"],
    ...variationRows(data),
  ],
};
