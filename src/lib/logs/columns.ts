import { InputError, quoted } from "../input-error.js";

const FOOT_M = 0.3048;
const TEXT = {};
const TIME = { s: 1, ms: 1e-3, us: 1e-6, ns: 1e-9 };
const LENGTH = { m: 1, cm: 0.01, mm: 0.001, ft: FOOT_M };
const SPEED = { "m/s": 1, "km/h": 1 / 3.6, kph: 1 / 3.6, mph: 0.44704, "ft/s": FOOT_M };
const ACCELERATION = { "m/s2": 1, "ft/s2": FOOT_M, g: 9.80665 };

/** Every field of a log, with the units that a user's column may have in its place. */
const FIELD_UNITS = {
  run: TEXT,
  time_s: TIME,
  sensor: TEXT,
  object_id: TEXT,
  range_m: LENGTH,
  range_rate_mps: SPEED,
  closing_speed_mps: SPEED,
  lead_speed_mps: SPEED,
  confidence: { "%": 0.01 },
  lateral_m: LENGTH,
  ego_speed_mps: SPEED,
  ego_accel_mps2: ACCELERATION,
  width_m: LENGTH,
  age_s: TIME,
  range_sd_m: LENGTH,
  rate_sd_mps: SPEED,
  ego_yaw_rate_radps: { "rad/s": 1, "deg/s": Math.PI / 180 },
  radar_status: TEXT,
  camera_status: TEXT,
} satisfies Record<string, Record<string, number>>;

export type Field = keyof typeof FIELD_UNITS;
export const FIELDS = Object.keys(FIELD_UNITS) as Field[];

/** The three ways to give the rate. The last two are read only when a mapping asks for them. */
const RATE_FIELDS = ["range_rate_mps", "closing_speed_mps", "lead_speed_mps"] as const;

export interface Layout {
  columns: Record<Field, { name: string; toSi: number }>;
  rateField: (typeof RATE_FIELDS)[number];
  /** The columns that the file must have. */
  required: string[];
}

/** The standard columns, changed by mappings of the form FIELD=COLUMN or FIELD=COLUMN:UNIT. */
export function layoutOf(mappings: readonly string[] = []): Layout {
  const entries = FIELDS.map((field) => [field, { name: field, toSi: 1 }]);
  const columns = Object.fromEntries(entries) as Layout["columns"];
  const mapped: Field[] = [];
  for (const mapping of mappings) {
    const { field, ...column } = parseMapping(mapping);
    if (mapped.includes(field)) throw new InputError(`${field} is mapped twice`);
    mapped.push(field);
    columns[field] = column;
  }
  const rateFields = RATE_FIELDS.filter((field) => mapped.includes(field));
  if (rateFields.length > 1) throw new InputError(`map only one of ${rateFields.join(" and ")}`);
  const rateField = rateFields.at(0) ?? "range_rate_mps";
  const needed = new Set<Field>(["time_s", "range_m", rateField, ...mapped]);
  if (rateField === "lead_speed_mps") needed.add("ego_speed_mps");
  return { columns, rateField, required: [...needed].map((field) => columns[field].name) };
}

function parseMapping(mapping: string): { field: Field; name: string; toSi: number } {
  const [, left, name, unit] = (/^([^=]+)=(.+?)(?::([^:]*))?$/.exec(mapping) ?? []) as (
    string | undefined
  )[];
  const field = FIELDS.find((known) => known === left?.trim().toLowerCase());
  if (field === undefined || name === undefined) {
    throw new InputError(
      `the column mapping ${quoted(mapping)} must be FIELD=COLUMN or FIELD=COLUMN:UNIT, with a field from ${FIELDS.join(", ")}`,
    );
  }
  if (!unit) return { field, name, toSi: 1 };
  const units = new Map<string, number>(Object.entries(FIELD_UNITS[field]));
  const toSi = units.get(unit.trim().toLowerCase());
  if (toSi !== undefined) return { field, name, toSi };
  const choices = units.size > 0 ? `choose from ${[...units.keys()].join(", ")}` : "it takes none";
  throw new InputError(
    `unknown unit ${quoted(unit)} for ${field}; ${choices} (end the mapping with ":" if the column's name has a colon)`,
  );
}
