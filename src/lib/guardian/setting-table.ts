/** One number that a user may change. The same entry drives the check, the lab and the docs. */
export interface Setting {
  default: number;
  min: number;
  max: number;
  unit: string;
  reason: string;
  integer?: boolean;
  /** It is accepted and does nothing. Its reason names what replaced it. */
  retired?: boolean;
}

export type SettingTable = Record<string, Setting>;

export type ValuesOf<Table extends SettingTable> = { readonly [Name in keyof Table]: number };

/** The table's defaults with `changes` over them. Throws a RangeError that names a bad setting. */
export function resolveTable<Table extends SettingTable>(
  table: Table,
  changes: object = {},
): ValuesOf<Table> {
  if (typeof changes !== "object" || (changes as unknown) === null || Array.isArray(changes)) {
    throw new RangeError("settings must be an object of names and numbers");
  }
  const given = new Map<string, unknown>(Object.entries(changes));
  for (const name of given.keys()) {
    if (!Object.hasOwn(table, name)) {
      throw new RangeError(
        `unknown setting "${name}"; choose from ${Object.keys(table).join(", ")}`,
      );
    }
  }
  const values = Object.entries(table).map(([name, setting]) => {
    const value = given.get(name);
    return [name, value === undefined ? setting.default : checked(name, setting, value)];
  });
  return Object.freeze(Object.fromEntries(values)) as ValuesOf<Table>;
}

/** One for each retired setting among `changes`. */
export function retiredWarnings(table: SettingTable, changes: object = {}): string[] {
  return Object.entries(changes)
    .filter(([name, value]) => value !== undefined && table[name].retired)
    .map(([name]) => `${name} has no effect. ${table[name].reason}`);
}

function checked(name: string, { min, max, integer }: Setting, value: unknown): number {
  const inRange = typeof value === "number" && value >= min && value <= max;
  if (inRange && (!integer || Number.isInteger(value))) return value;
  const kind = integer ? "a whole number" : "a number";
  const shown = typeof value === "number" ? value : JSON.stringify(value);
  throw new RangeError(`${name} must be ${kind} from ${min} to ${max}, not ${shown}`);
}
