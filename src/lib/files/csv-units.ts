/** How loggers spell units, as the words at the end of a column's name. */
const UNIT_WORDS: [RegExp, string][] = (
  [
    ["m (per )?s 2|mps 2|m s²|mss", "m/s2"],
    ["ft (per )?s 2|fps 2", "ft/s2"],
    ["km (per )?hr?|kmh|kph|kmph", "km/h"],
    ["mph", "mph"],
    ["(ft|feet) (per )?s(ec)?|fps|ftps", "ft/s"],
    ["m (per )?s(ec)?|mps", "m/s"],
    ["deg (per )?s(ec)?|degps|dps", "deg/s"],
    ["rad (per )?s(ec)?|radps", "rad/s"],
    ["ns|nsecs?|nanos|nanoseconds?", "ns"],
    ["us|µs|usecs?|micros|microseconds?", "us"],
    ["ms|msecs?|millis|milliseconds?", "ms"],
    ["s|secs?|seconds?", "s"],
    ["ft|feet", "ft"],
    ["cm", "cm"],
    ["mm", "mm"],
    ["m|meters?|metres?", "m"],
    ["deg|degrees?|°", "deg"],
    ["rad|radians?", "rad"],
    ["%|pct|percent", "%"],
    ["g", "g"],
  ] as const
).map(([words, unit]) => [new RegExp(` (${words})$`, "u"), unit]);

/** The lower-case words and numbers of a name, with single spaces between them. */
export function wordsOf(name: string): string {
  const spaced = name.replace(/(?<=\p{Ll})(?=\p{Lu})/gu, " ").toLowerCase();
  return (spaced.match(/[\p{L}²]+|\d+|[%°]/gu) ?? []).join(" ");
}

/** The unit that some words end in, and the words before it. */
export function splitUnit(words: string): { rest: string; unit: string | undefined } {
  const [pattern, unit] = UNIT_WORDS.find(([known]) => known.test(words)) ?? [/$/];
  return { rest: words.replace(pattern, ""), unit };
}

/** The unit in a cell that holds nothing else, such as "[km/h]". */
export function unitIn(cell: string): string | undefined {
  const { rest, unit } = splitUnit(` ${wordsOf(cell.toLowerCase())}`);
  return rest === "" ? unit : undefined;
}

/** In a row of units, a cell that claims none. */
export const isUnitless = (cell: string): boolean =>
  /^(|1|0 1|n a|none)$|utc|iso|hh/.test(wordsOf(cell));
