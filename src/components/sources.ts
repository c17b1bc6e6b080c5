// Where a result came from, and how to get it again: in words, as a command and as a file.
import { html } from "htl";
import { PREVIEW_LABEL } from "../lib/evaluate/scope.js";
import { csvOf } from "../lib/files/csv-writer.js";
import { toJson } from "../lib/files/json.js";
import { Commands } from "../lib/report/commands.js";
import { count } from "../lib/report/format.js";
import type { Provenance, Version } from "../lib/studies/provenance.js";
import { assignmentsIn } from "../lib/tuning/assignments.js";
import { downloadButton } from "./elements.js";
import type { Whose } from "./links.js";

const COMMANDS = new Commands("npm run guardian --");

/** The command line for `words` on this bench. */
export function commandFor(
  { paths }: Version,
  words: readonly (string | number)[],
  { arbiter = "guardian", settings = {}, preset }: Whose = {},
): string {
  return COMMANDS.line(
    ...words.map(String),
    ...(arbiter === "guardian" ? [] : ["--arbiter", paths[arbiter] ?? arbiter]),
    ...(preset ? ["--sensors", preset] : []),
    ...assignmentsIn(settings).flatMap((assignment) => ["--param", assignment]),
    ...(settings.faults ?? []).flatMap((fault) => ["--fault", fault]),
  );
}

/** The words of `metrics` for the runs behind a result. */
export const metricsWords = (
  { trials }: Pick<Provenance, "trials">,
  ...more: string[]
): (string | number)[] => ["metrics", "--trials", trials, ...more];

/** Goes under a chart or a table. */
export function reproduce(commands: string | readonly string[], note?: string): HTMLElement {
  const text = [commands].flat().join("\n");
  return html`<div class="reproduce small"><span>To reproduce${note ? ` ${note}` : ""}:</span><code>${text}</code></div>`;
}

export function describeVersion({ codeVersion, commit, uncommittedChanges }: Version): string {
  const changes = uncommittedChanges ? " with uncommitted changes" : "";
  return `code version ${codeVersion} (${commit ? `commit ${commit}${changes}` : "outside git"})`;
}

export function describeProvenance(provenance: Provenance, each = "scenario"): string {
  const { seed, trials, sensors } = provenance;
  const seeds = trials === 1 ? `seed ${seed}` : `seeds ${seed} to ${count(seed + trials - 1)}`;
  return `A ${PREVIEW_LABEL} from ${describeVersion(provenance)}: ${seeds} of each ${each}, with ${sensors} sensors.`;
}

/** What a download says of itself. */
export type Stamp = Version & Partial<Provenance> & { arbiter: string | readonly string[] };

const versionFields = ({ commit, uncommittedChanges, codeVersion }: Version): object => ({
  commit,
  uncommittedChanges,
  codeVersion,
});

export function jsonDownload(
  what: string,
  name: string,
  stamp: Stamp,
  content: () => object,
): HTMLElement {
  const { arbiter, sensors, seed, trials } = stamp;
  const head = { label: PREVIEW_LABEL, ...versionFields(stamp), arbiter, sensors, seed, trials };
  return downloadButton(`Download ${what} (JSON)`, `${name}.json`, () =>
    toJson({ ...head, ...content() }),
  );
}

/** A study's record also has its bench, for `replayUrl`. */
const columnsOf = (record: object): object =>
  Object.fromEntries(Object.entries(record).filter(([name]) => name !== "bench"));

/** Each record should name its own arbiter and seed. The version is added as columns. */
export function csvDownload(
  what: string,
  name: string,
  version: Version,
  records: () => readonly object[],
): HTMLElement {
  return downloadButton(`Download ${what} (CSV)`, `${name}.csv`, () =>
    csvOf(records().map((record) => ({ ...columnsOf(record), ...versionFields(version) }))),
  );
}
