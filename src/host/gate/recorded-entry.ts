import type { Entry } from "../../lib/gate/plan-file.js";
import {
  judgeRecordings,
  recordingRows,
  regressionIn,
  rowsInForce,
  type ReplayedLogs,
} from "../../lib/gate/recording-rows.js";
import { InputError } from "../../lib/input-error.js";
import { unreadRecordings } from "../../lib/logs/formats/folder.js";
import { scoreLabels } from "../../lib/logs/labels/label-score.js";
import { optionWords, withDbcPaths } from "../../lib/logs/mapping/mapping.js";
import { hidesNeighbours } from "../../lib/logs/rate-target.js";
import { summarise } from "../../lib/logs/summary.js";
import { percent, plural } from "../../lib/report/format.js";
import { caveatFor, headingOf, type Heading } from "../../lib/report/heading.js";
import { describeWarnings } from "../../lib/report/log-summary.js";
import { describeOtherFiles } from "../../lib/report/replay-report.js";
import { replayDrives, warnOfUnusedParts } from "../drives.js";
import { findLogs, readLabels } from "../log-files.js";
import { mappingFor } from "../mappings.js";
import { commandsFor } from "../terminal/commands.js";
import type { EntryContext, ReadyEntry } from "./entry.js";

export async function recordedEntry(entry: Entry, context: EntryContext): Promise<ReadyEntry> {
  const { specs, workers, locate } = context;
  warnOfUnusedParts(specs[0], entry.simulateSensors ? ["car"] : ["car", "sensors"]);
  const paths = (entry.recordings ?? []).map(locate);
  const [mappingFile, labelsFile] = [entry.mapping, entry.labels].map(
    (path) => path && locate(path),
  );
  const { dbc } = withDbcPaths({ dbc: entry.dbc }, locate);
  const mapping = await mappingFor({ mapping: mappingFile, dbc });
  const labels = labelsFile === undefined ? undefined : await readLabels(labelsFile);
  const { logs, failures, otherFiles } = await findLogs(paths, mapping, labelsFile);
  if (failures.length > 0) throw new InputError(failures[0].message);
  const unread = unreadRecordings(otherFiles, logs.flat()).length;

  const sensorSeed = entry.simulateSensors ? context.seed : undefined;
  const command = commandsFor().line(
    "replay",
    ...paths,
    ...(mappingFile ? ["--mapping", mappingFile] : []),
    ...optionWords({ dbc }).flat(),
    ...(labelsFile ? ["--labels", labelsFile] : []),
    ...(sensorSeed === undefined ? [] : ["--simulate-sensors", "--seed", String(sensorSeed)]),
    ...(specs[0].flags ?? []),
  );
  function headingFor(side: number, replayed: ReplayedLogs): Heading {
    // No car obeys in a replay, and only simulated sensors have settings.
    const { arbiter, sensors, faults } = specs[side].settings;
    const settings = { arbiter, sensors: entry.simulateSensors ? sensors : undefined, faults };
    return {
      ...headingOf({ ...specs[side], settings }),
      ...(!entry.simulateSensors && { sensors: "recorded", caveat: caveatFor({ faults }) }),
      remarks: [
        ...(labels ? [] : ["With no labels, only false alerts are judged."]),
        `A usable track was in path for ${percent(summarise(replayed.logs).trackedShare)} of the time.`,
        ...describeWarnings(replayed.logs),
        ...(otherFiles.length > 0 ? [describeOtherFiles(otherFiles)] : []),
      ],
    };
  }

  const size = plural(logs.length, "log");
  const rows = recordingRows(labels !== undefined);
  return {
    size,
    rows,
    scenarios: [],
    async run(withTargets) {
      const drives = logs.map((log) => ({ log, mapping, sensorSeed, labels }));
      const sides = (await replayDrives(specs, drives, workers)).map(
        ({ results, failures }): ReplayedLogs => {
          if (failures.length > 0) throw new InputError(failures[0].message);
          return {
            logs: results,
            unread,
            labels: labels ? scoreLabels(labels, results) : null,
            hiddenNeighbour: hidesNeighbours(results, entry.simulateSensors),
          };
        },
      );
      const amended = rowsInForce(withTargets(rows));
      const [after, before] = sides.map((side) => amended.map((row) => judgeRecordings(row, side)));
      const regressions = amended.flatMap((row, i) => {
        const description = sides.length > 1 && regressionIn(row, before[i], after[i]);
        return description ? { row: row.id, description, evidence: { command } } : [];
      });
      return {
        ...headingFor(0, sides[0]),
        ...{ seed: sensorSeed ?? null, trials: null, confidence: null, size, partial: false },
        rows: after.map((row) => ({
          ...row,
          evidence: row.worst && row.status !== "met" ? { command } : null,
        })),
        against: sides.length < 2 ? null : { ...headingFor(1, sides[1]), regressions },
      };
    },
  };
}
