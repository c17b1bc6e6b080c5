// A plan's own targets and waivers, matched to the rows that they name.
import { didYouMean } from "../did-you-mean.js";
import type { Row, Target } from "../evaluate/verdicts/suite.js";
import { InputError, quoted } from "../input-error.js";
import type { GatePlan } from "./plan-file.js";

export type RowHead = Pick<Row, "id" | "target">;

/** What a plan says of one row. */
export interface Amendment {
  ownTarget?: { target: Target; usual: Target; reason: string };
  waiver?: { reason: string };
}

interface NamedRows {
  name: string;
  rows: readonly RowHead[];
}

/** What plans and reports call a row. */
export const rowName = ({ id }: Pick<Row, "id">): string => id.replace(/^scenario:/, "");

/**
 * For each entry, the amendments by row id. Throws if one names no row, or could not be missed.
 * @param locate Turns a path in the plan into the one that names a scenario file's row.
 */
export function amendmentsFor(
  entries: readonly NamedRows[],
  { targets, waivers }: GatePlan,
  locate: (path: string) => string,
): Map<string, Amendment>[] {
  const amended = entries.map(() => new Map<string, Amendment>());

  function amend(
    { row: names, suite }: GatePlan["waivers"][0],
    what: string,
    change: (row: RowHead) => Amendment,
  ): void {
    const meant = entries.filter(({ name }) => suite === undefined || name === suite);
    if (suite !== undefined && meant.length === 0) {
      const known = entries.map(({ name }) => name);
      throw new InputError(
        `a ${what} names the suite ${quoted(suite)}, but the plan has ${known.join(", ")}${didYouMean(suite, known)}`,
      );
    }
    const candidates = meant.flatMap((entry) =>
      entry.rows.map((row) => ({ row, amendments: amended[entries.indexOf(entry)] })),
    );
    for (const name of names) {
      const found = candidates.filter(({ row }) =>
        [name, locate(name), rowName({ id: name })].includes(rowName(row)),
      );
      if (found.length === 0) {
        const hint = didYouMean(
          name,
          candidates.map(({ row }) => rowName(row)),
        );
        throw new InputError(
          `a ${what} names ${quoted(name)}, which is no row of ${suite ?? "this plan"}${hint}`,
        );
      }
      for (const { row, amendments } of found) {
        const [before = {}, added] = [amendments.get(row.id), change(row)];
        if (Object.keys(added).some((key) => key in before)) {
          throw new InputError(`${rowName(row)} has more than one ${what}`);
        }
        amendments.set(row.id, { ...before, ...added });
      }
    }
  }

  for (const given of targets) {
    amend(given, "target", (row) => ({
      ownTarget: { target: targetFor(row, given), usual: row.target, reason: given.reason },
    }));
  }
  for (const given of waivers) amend(given, "waiver", () => ({ waiver: { reason: given.reason } }));
  return amended;
}

function targetFor(row: RowHead, given: GatePlan["targets"][0]): Target {
  const { unit, bound, value: usual } = row.target;
  const key = bound === "at least" ? "atLeast" : "atMost";
  const value = given[key];
  const refuse = (why: string): InputError =>
    new InputError(
      `the target for ${rowName(row)} ${why}${usual < Infinity ? `; the usual one is "${key}": ${usual}` : ""}`,
    );
  if (value === undefined) throw refuse(`must be ${key}`);
  if (value < 0) throw refuse("cannot be negative");
  if (unit === "per 100 km" && value === 0)
    throw refuse("must be above 0, since no driving can show a rate of 0");
  if (unit === "share" && value > 1) throw refuse("is a share from 0 to 1, not a percentage");
  if (unit === "share" && value === (key === "atLeast" ? 0 : 1)) {
    throw refuse("could never be missed, so make it a waiver");
  }
  return { unit, bound, value };
}
