import type { Entry } from "../../lib/gate/plan-file.js";
import {
  hasRegressed,
  judgeRecordings,
  recordingRows,
  type Replayed,
} from "../../lib/gate/recording-rows.js";
import { InputError } from "../../lib/input-error.js";
import { scoreLabels } from "../../lib/logs/labels/label-score.js";
import { formatValue, plural } from "../../lib/report/format.js";
import { headingOf, type Heading } from "../../lib/report/heading.js";
import { describeWarnings } from "../../lib/report/log-summary.js";
import { describeOtherFiles } from "../../lib/report/replay-report.js";
import { replayDrives } from "../drives.js";
import { findLogs, readLabels, readMapping } from "../log-files.js";
import { commandsFor } from "../terminal/commands.js";
import type { EntryContext, ReadyEntry } from "./entry.js";

export async function recordedEntry(entry: Entry, context: EntryContext): Promise<ReadyEntry> {
  const { specs, workers, locate } = context;
  const paths = (entry.recordings ?? []).map(locate);
  const [mappingFile, labelsFile] = [entry.mapping, entry.labels].map(
    (path) => path && locate(path),
  );
  const mapping = await readMapping(mappingFile);
  const labels = labelsFile === undefined ? undefined : await readLabels(labelsFile);
  const { logs, failures, otherFiles } = await findLogs(paths, {
    join: mapping.join,
    except: labelsFile,
  });
  if (failures.length > 0) throw new InputError(failures[0].message);

  const sensorSeed = entry.simulateSensors ? context.seed : undefined;
  const command = commandsFor().line(
    "replay",
    ...paths,
    ...(mappingFile ? ["--mapping", mappingFile] : []),
    ...(labelsFile ? ["--labels", labelsFile] : []),
    ...(sensorSeed === undefined ? [] : ["--simulate-sensors", "--seed", String(sensorSeed)]),
    ...(specs[0].flags ?? []),
  );
  const headingFor = (side: number, replayed: Replayed): Heading => ({
    ...headingOf(specs[side]),
    ...(sensorSeed === undefined && { sensors: "recorded", caveat: null }),
    remarks: [
      ...describeWarnings(replayed.logs),
      ...(otherFiles.length > 0 ? [describeOtherFiles(otherFiles)] : []),
    ],
  });

  const size = plural(logs.length, "log");
  const rows = recordingRows(labels !== undefined);
  return {
    size,
    rows,
    scenarios: [],
    async run(withTargets) {
      const drives = logs.map((log) => ({ log, mapping, sensorSeed, labels }));
      const sides = (await replayDrives(specs, drives, workers)).map(
        ({ results, failures }): Replayed => {
          if (failures.length > 0) throw new InputError(failures[0].message);
          return { logs: results, labels: labels ? scoreLabels(labels, results) : null };
        },
      );
      const amended = withTargets(rows);
      const [after, before] = sides.map((side) => amended.map((row) => judgeRecordings(row, side)));
      const regressions = amended.flatMap((row, i) => {
        if (sides.length < 2 || !hasRegressed(row, before[i], after[i])) return [];
        const [from, to] = [before[i], after[i]].map(({ worst }) =>
          formatValue(worst?.value ?? null, row.target.unit),
        );
        return {
          row: row.id,
          description: `${row.title}: from ${from} to ${to}`,
          evidence: { command },
        };
      });
      return {
        ...headingFor(0, sides[0]),
        ...{ seed: sensorSeed ?? null, trials: null, confidence: null, size },
        rows: after.map((row) => ({ ...row, evidence: row.status === "met" ? null : { command } })),
        against: sides.length < 2 ? null : { ...headingFor(1, sides[1]), regressions },
      };
    },
  };
}
