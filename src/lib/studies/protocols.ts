import type { ProtocolResult } from "../protocols/protocol-result.js";
import { count, plural } from "../report/format.js";
import { PRESET_NAMES } from "../sim/sensors/settings.js";
import { sentenceList } from "./standing.js";

/** The presets that these results were reached with. */
export const sensorsIn = (results: readonly ProtocolResult[]): string =>
  PRESET_NAMES.filter((preset) =>
    results.some(({ cells }) => cells.some(({ sensors }) => sensors === preset)),
  ).join(" and ");

/** One arbiter, over every protocol. */
export function describeProtocols(
  arbiter: string,
  results: readonly (ProtocolResult & { protocol: string })[],
): string {
  const cells = results.flatMap((result) => result.cells);
  const passing = cells.filter(({ passed }) => passed);
  const touched = passing.filter(({ contacts }) => contacts > 0).length;
  const absent = results.flatMap(({ notApplicable }) => notApplicable).length;
  const gamed = results
    .filter(({ rows }) => rows.some(({ kind, status }) => kind === "guard" && status === "missed"))
    .map(({ protocol }) => protocol);
  return [
    `${arbiter} passes ${count(passing.length)} of ${plural(cells.length, "cell")} in ${plural(results.length, "protocol")}.`,
    touched > 0 &&
      `There is contact in ${count(touched)} of those that pass, where the rule allows it.`,
    gamed.length > 0
      ? `It misses our own checks in ${sentenceList(gamed)}.`
      : "It meets our own checks.",
    absent > 0 && `Not applicable to it: ${plural(absent, "more cell")}.`,
  ]
    .filter(Boolean)
    .join(" ");
}
