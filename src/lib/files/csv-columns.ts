const POSITIONS = /^\s*#(\d+)(?:-#?(\d+))?\s*$/;

/** Letter case, spaces and punctuation do not matter: "Range (m)" is range_m. */
export const columnKey = (name: string): string =>
  name.toLowerCase().replace(/[^\p{L}\p{N}]/gu, "");

export const isPositional = (reference: string): boolean =>
  reference.split(",").every((part) => POSITIONS.test(part));

export const columnsCalled = (names: readonly string[], name: string): number[] =>
  names.flatMap((other, index) => (columnKey(other) === columnKey(name) ? index : []));

/**
 * The indices that a reference picks, or none if any is missing. It is a name, a position ("#3"),
 * a span ("#3-9"), a name with * for a number ("obj*_range"), or a list of these with commas.
 */
export function columnsOf(names: readonly string[], reference: string): number[] {
  const span = POSITIONS.exec(reference);
  if (span) {
    const [first, last] = [Number(span[1]), Number(span[2] ?? span[1])];
    return first >= 1 && last <= names.length ? [...names.keys()].slice(first - 1, last) : [];
  }
  if (!isPositional(reference)) {
    // A list's own name has [*] in it.
    const isPattern = reference.includes("*") && !names.includes(reference);
    const found = isPattern ? numbered(names, reference) : columnsCalled(names, reference);
    if (found.length > 0 || !reference.includes(",")) return found;
  }
  const parts = reference.split(",").map((part) => columnsOf(names, part));
  return parts.every((part) => part.length > 0) ? parts.flat() : [];
}

/** In the order of their numbers, so that two families pair up wherever their columns stand. */
function numbered(names: readonly string[], reference: string): number[] {
  const [before, ...after] = reference.split("*").map(columnKey);
  const pattern = new RegExp(`^${before}(\\d*)${after.join("")}$`, "u");
  return names
    .map((name, index) => ({ index, number: Number(pattern.exec(columnKey(name))?.[1]) }))
    .filter(({ number }) => !Number.isNaN(number))
    .sort((a, b) => a.number - b.number)
    .map(({ index }) => index);
}
