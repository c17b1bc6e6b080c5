// Columns within nested values, as ROS messages and Parquet files have them.
import { NamedNumber, type Cell } from "../../files/cells.js";

/** Stands in a path for each element of a list. */
export const EACH = Symbol("each");
export type Path = readonly (string | number | typeof EACH)[];

const [FALSE, TRUE] = ["false", "true"].map((word, value) => new NamedNumber(value, word));

/** As in "tracks[*].position.x". */
export const nameOfPath = (path: Path): string =>
  path
    .map((step) => (typeof step === "string" ? `.${step}` : `[${step === EACH ? "*" : step}]`))
    .join("")
    .slice(1);

/** Those paths, and any that a reference makes of one by choosing an element, as in "speeds[2]". */
export function withChosenElements(paths: readonly Path[], references: readonly string[]): Path[] {
  const chosen = references.flatMap((reference) => {
    const general = reference.replace(/\[\d+\]/g, "[*]");
    const path = general !== reference && paths.find((one) => nameOfPath(one) === general);
    if (!path) return [];
    const elements = [...reference.matchAll(/\[(\d+|\*)\]/g)].map(([, at]) =>
      at === "*" ? EACH : Number(at),
    );
    return [path.map((step) => (step === EACH ? (elements.shift() ?? EACH) : step))];
  });
  return [...paths, ...chosen];
}

export function cellAt(value: unknown, path: Path, depth = 0): Cell {
  if (value === null || value === undefined) return undefined;
  if (depth < path.length) {
    const step = path[depth];
    if (step !== EACH) return cellAt((value as Record<string, unknown>)[step], path, depth + 1);
    return Array.from(value as ArrayLike<unknown>, (element) => cellAt(element, path, depth + 1));
  }
  if (typeof value === "number" || typeof value === "string") return value;
  // As text, a large id keeps its last digits.
  if (typeof value === "bigint")
    return Number.isSafeInteger(Number(value)) ? Number(value) : String(value);
  if (typeof value === "boolean") return value ? TRUE : FALSE;
  // Bytes, such as a UUID's, can serve only as a name.
  return value instanceof Uint8Array ? value.join("-") : JSON.stringify(value, withoutBigints);
}

const withoutBigints = (_key: string, value: unknown): unknown =>
  typeof value === "bigint" ? Number(value) : value;
