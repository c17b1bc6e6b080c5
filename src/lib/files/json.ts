/** JSON has no infinity, so it is written as "Infinity". A value that is n/a is null. */
export function toJson(value: unknown, indent = 2): string {
  const spellOut = (_: string, item: unknown): unknown =>
    item === Infinity || item === -Infinity ? String(item) : item;
  return JSON.stringify(value, spellOut, indent);
}

const isLazyList = (value: unknown): value is Iterable<unknown> =>
  value instanceof Object && Symbol.iterator in value && !Array.isArray(value);

/** A JSON text with its last line end. A lazy list among its fields comes last, an item a line. */
export function* jsonPieces(value: unknown): Generator<string> {
  const lazy = Object.entries(value ?? {}).find(([, field]) => isLazyList(field));
  if (!lazy) {
    yield `${toJson(value)}\n`;
    return;
  }
  const [name, items] = lazy as [string, Iterable<unknown>];
  const rest = Object.entries(value as object).filter(([other]) => other !== name);
  yield toJson({ ...Object.fromEntries(rest), [name]: [] }).slice(0, -"]\n}".length);
  let comma = "";
  for (const item of items) {
    yield `${comma}\n    ${toJson(item, 0)}`;
    comma = ",";
  }
  yield "\n  ]\n}\n";
}
