import leven from "leven";

/** Longer text is no misspelt name, and would be slow to compare. */
const MAX_LENGTH = 200;

/**
 * The end of a message about a name that is none of `known`: the nearest, if any is near. Letter
 * case costs nothing, and nor does leaving out a prefix such as `road/` or `sensors.`.
 */
export function didYouMean(name: string, known: Iterable<string>): string {
  const given = name.slice(0, MAX_LENGTH).toLowerCase();
  let nearest = { name: "", distance: Math.max(2, given.length / 3) + 0.5 };
  for (const one of known) {
    const whole = one.toLowerCase();
    const distance = Math.min(leven(given, whole), leven(given, whole.replace(/^.*?[/.]/, "")));
    if (distance < Math.min(nearest.distance, given.length)) nearest = { name: one, distance };
  }
  return nearest.name && ` (did you mean ${nearest.name}?)`;
}

/** The same, for the first of several names that is not known. */
export function hintAmong(names: readonly string[], known: readonly string[]): string {
  const stranger = names.find((name) => !known.includes(name));
  return stranger === undefined ? "" : didYouMean(stranger, known);
}
