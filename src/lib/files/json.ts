/** JSON has no infinity, so it is written as "Infinity". A value that is n/a is null. */
export function toJson(value: unknown, indent = 2): string {
  const spellOut = (_: string, item: unknown): unknown =>
    item === Infinity || item === -Infinity ? String(item) : item;
  return JSON.stringify(value, spellOut, indent);
}
