import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { SettingName } from "../../../src/lib/fit/estimator.js";
import type { FitOutput } from "../../../src/lib/report/fit-report.js";
import { fixed, percent } from "../../../src/lib/report/format.js";
import type { MetricsResult } from "../../../src/lib/report/metrics-report.js";
import { resultOf } from "../compiled.js";

const RADARS = ["comma2k19.csv", "town.csv", "100car-lateral.csv"];
const UNSTATED = "unstatedErrorsChance";
const SETTINGS: SettingName[] = [
  "radarRangeSdM",
  "radarRateSdMps",
  "radarLateralSdM",
  "radarDropoutChance",
  "dropoutMaxCycles",
  "radarGhostChance",
  "ghostMaxCycles",
  "ghostMaxConfidence",
  "radarRangeDriftM",
  UNSTATED,
];

function describeFigure({ figures }: FitOutput, setting: SettingName): string {
  const { status, value, interval } = figures.find(({ name }) => name === setting) ?? {};
  if (status !== "fitted" || !interval) return "not shown";
  return interval.lower === interval.upper
    ? `${value}`
    : `${value} (${interval.lower} to ${interval.upper})`;
}

/** Each real radar's fit beside the road preset, and the road suite with each. */
export function fittedTable(data: string): string[][] {
  const folder = mkdtempSync(join(tmpdir(), "guardian-"));
  const fits = RADARS.map((name) =>
    resultOf<FitOutput>("fit --out", join(folder, `${name}.json`), join(data, "radar", name)),
  );
  const suites = [
    [],
    ["--param", `${UNSTATED}=1`],
    ...fits.map(({ out }) => ["--settings", String(out)]),
  ].map((settings) => resultOf<MetricsResult>("metrics --suite road", ...settings).rows);
  rmSync(folder, { recursive: true });
  const missedAnywhere = suites[0].flatMap((row, at) =>
    suites.some((rows) => rows[at].status !== "met") ? { row, at } : [],
  );
  return [
    ["", "`road`", "With no stated errors", ...RADARS.map((name) => `\`${name}\``)],
    [
      "Minutes, and rate",
      "20 Hz",
      "",
      ...fits.map(
        ({ hours, ratesHz }) => `${fixed(60 * hours, 0)}, ${fixed(ratesHz.radar, 0, "Hz")}`,
      ),
    ],
    ...SETTINGS.map((setting) => [
      `\`${setting}\``,
      String(fits[0].figures.find(({ name }) => name === setting)?.presetValue),
      setting === UNSTATED ? "1" : "",
      ...fits.map((fit) => describeFigure(fit, setting)),
    ]),
    [
      "**Road rows met**",
      ...suites.map(
        (rows) => `**${rows.filter(({ status }) => status === "met").length} of ${rows.length}**`,
      ),
    ],
    ...missedAnywhere.map(({ row, at }) => [
      row.title,
      ...suites.map(
        (rows) =>
          percent(rows[at].worst?.value ?? null) + (rows[at].status === "met" ? "" : ", missed"),
      ),
    ]),
  ];
}
