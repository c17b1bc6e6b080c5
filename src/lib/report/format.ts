import type { Target } from "../evaluate/verdicts/suite.js";
import type { AcceptanceTable, RowResult } from "../evaluate/verdicts/suite-tally.js";
import type { CheckResult } from "../evaluate/verdicts/check-result.js";
import type { Interval } from "../statistics/wilson.js";

// The words and numbers that the runner and the pages have in common.

/** A whole number. `toLocaleString` would load its locale, which takes as long as a thousand runs. */
export const count = (value: number): string => String(value).replace(/\B(?=(\d{3})+$)/g, ",");

export const plural = (value: number, noun: string): string =>
  `${count(value)} ${noun}${Math.abs(value) === 1 ? "" : "s"}`;

export const sentenceList = (items: readonly string[]): string =>
  new Intl.ListFormat("en-GB").format(items) || "none";

export const capitalised = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);

export function fixed(value: number | null | undefined, digits: number, unit = ""): string {
  if (value === null || value === undefined) return "n/a";
  const text = Number.isFinite(value) ? value.toFixed(digits) : value > 0 ? "∞" : "-∞";
  return unit ? `${text} ${unit}` : text;
}

/** Keeps two digits of the distance from 0% or 100%, so that a rare failure never rounds away. */
export function percent(share: number | null): string {
  if (share === null) return "n/a";
  const fromEnd = 100 * Math.min(Math.abs(share), Math.abs(1 - share));
  const digits = fromEnd < 1e-9 ? 0 : Math.max(1, 1 - Math.floor(Math.log10(fromEnd)));
  return `${Number((100 * share).toFixed(digits))}%`;
}

/** To three digits, and rounded up, since a bound must not flatter. */
export function formatBound(upper: number): string {
  const step = 10 ** (Math.floor(Math.log10(upper)) - 2);
  return Number.isFinite(upper)
    ? String(Number((Math.ceil(upper / step - 1e-9) * step).toPrecision(3)))
    : "∞";
}

export function formatValue(value: number | null, unit: Target["unit"]): string {
  if (value === null) return "n/a";
  if (unit === "share") return percent(value);
  if (unit === "per 100 km") return `${value > 0 ? formatBound(value) : 0} ${unit}`;
  return unit === "cycles" || unit === "episodes"
    ? plural(value, unit.slice(0, -1))
    : fixed(value, 2, unit);
}

export function formatTarget({ bound, value, unit }: Target): string {
  return `${bound === "at least" ? "≥" : "≤"} ${formatValue(value, unit)}`;
}

/** Both ends get the decimals that show two digits of its width. An exact 0% or 100% needs none. */
function formatShares({ lower, upper }: Interval): string {
  const widthPoints = 100 * (upper - lower) || 1;
  const decimals = Math.max(1, 1 - Math.floor(Math.log10(widthPoints)));
  return [lower, upper]
    .map((share) => `${(100 * share).toFixed(Number.isInteger(share) ? 0 : decimals)}%`)
    .join(" to ");
}

export function formatInterval(
  interval: Interval | null | undefined,
  unit: Target["unit"],
): string {
  if (!interval) return "n/a";
  if (unit === "share") return formatShares(interval);
  return `${fixed(interval.lower, unit === "cycles" ? 0 : 2)} to ${formatValue(interval.upper, unit)}`;
}

export function formatMargin({ margin, target }: RowResult): string {
  if (margin === null) return "n/a";
  const size = formatValue(Math.abs(margin), target.unit)
    .replace(/^1%/, "1 point")
    .replace("%", " points");
  return `${margin < 0 ? "−" : "+"}${size}`;
}

/** A share with its count, or a median with its coverage: responders over runs. */
export function formatMeasured(
  { value, runs, responders }: CheckResult,
  unit: Target["unit"],
): string {
  if (unit === "episodes") return formatValue(value, unit);
  if (unit === "per 100 km") return `under ${formatValue(value, unit)}`;
  const part = unit === "share" ? count(Math.round((value ?? 0) * runs)) : count(responders);
  return `${formatValue(value, unit)} (${part}/${count(runs)}${unit === "share" ? "" : " respond"})`;
}

export function formatStatus({ status, worst, partial }: RowResult): string {
  if (worst?.trialsNeeded) return `inconclusive: needs ${count(worst.trialsNeeded)} trials`;
  if (worst?.moreKm) return `${status}: needs ${count(Math.ceil(worst.moreKm))} km more`;
  return worst && partial ? `${status} (partial)` : status;
}

export function verdictOf({ rows, partial }: AcceptanceTable): string {
  const ran = rows.filter((row) => row.worst !== null);
  const tally = (status: string): number => ran.filter((row) => row.status === status).length;
  const faults = ["missed", "inconclusive"]
    .filter(tally)
    .map((status) => `${tally(status)} ${status}`);
  const outcome = faults.join(" and ") || "every one is met";
  const why = rows.some(({ status }) => status === "not applicable")
    ? "are not applicable to this arbiter"
    : "did not run";
  const caveat = partial ? ` The table is partial: some scenarios ${why}.` : "";
  if (ran.length === 0) return `No row could be judged.${caveat}`;
  return `${plural(ran.length, "row")} judged: ${outcome}.${caveat}`;
}
