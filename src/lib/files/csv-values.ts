const DECIMAL = /^[+-]?(\d+([.,]\d*)?|[.,]\d+)(e[+-]?\d+)?$/i;
const NOT_FINITE = /^[+-]?(nan|inf|infinity)$/i;
/** How R, SAS, SQL, Python and spreadsheets write a missing value. */
const MISSING = /^(|\.|#?n\/?a|null|none)$/i;
const TIMESTAMP =
  /^(?:(\d{4}-\d\d-\d\d)[T ])?(\d\d:\d\d:\d\d)(?:[.,](\d+))? ?(?:Z|UTC|([+-]\d\d):?(\d\d)?)?$/i;

export const isMissing = (text: string): boolean => MISSING.test(text);

/** With either decimal mark. NaN for "NaN" and "Inf", and undefined for any other text. */
export function numberIn(text: string): number | undefined {
  if (DECIMAL.test(text)) return parseFloat(text.includes(",") ? text.replace(",", ".") : text);
  return NOT_FINITE.test(text) ? NaN : undefined;
}

/** An ISO 8601 time as Unix seconds. With no zone it is UTC, and with no date it is on day 0. */
export function timestampIn(text: string): number | undefined {
  const parts = TIMESTAMP.exec(text);
  if (!parts) return undefined;
  const [, date = "1970-01-01", time, fraction = "0", zoneHours = "+00", zoneMinutes = "00"] =
    parts;
  // eslint-disable-next-line no-restricted-globals -- Parsing reads no clock.
  const wholeMs = Date.parse(`${date}T${time}${zoneHours}:${zoneMinutes}`);
  return Number.isNaN(wholeMs) ? undefined : wholeMs / 1000 + Number(`0.${fraction}`);
}

export const isNumberOrTime = (text: string): boolean =>
  (numberIn(text.trim()) ?? timestampIn(text.trim())) !== undefined;

/** For comparing names, whatever their letter case and Unicode form. */
export const folded = (name: string): string => name.normalize("NFKC").toLowerCase();

/** A cell is a view into a large piece of the file, which keeping the cell would keep alive. */
export const detached = (cell: string): string => structuredClone(cell);
