const FOOT_M = 0.3048;
const DEGREE_RAD = Math.PI / 180;
const TEXT = {};
const TIME = { s: 1, ms: 1e-3, us: 1e-6, ns: 1e-9 };
const LENGTH = { m: 1, cm: 0.01, mm: 0.001, ft: FOOT_M };
const SPEED = { "m/s": 1, "km/h": 1 / 3.6, kph: 1 / 3.6, mph: 0.44704, "ft/s": FOOT_M };

/** The fields that a record has once, with the units that a user's column may have. */
const RECORD_UNITS = {
  run: TEXT,
  time_s: TIME,
  ego_speed_mps: SPEED,
  ego_accel_mps2: { "m/s2": 1, "ft/s2": FOOT_M, g: 9.80665 },
  ego_yaw_rate_radps: { "rad/s": 1, "deg/s": DEGREE_RAD },
  radar_status: TEXT,
  camera_status: TEXT,
};

/** The fields that it has for each of its objects. */
const OBJECT_UNITS = {
  sensor: TEXT,
  object_id: TEXT,
  range_m: LENGTH,
  range_rate_mps: SPEED,
  closing_speed_mps: SPEED,
  lead_speed_mps: SPEED,
  confidence: { "%": 0.01 },
  lateral_m: LENGTH,
  angle_rad: { rad: 1, deg: DEGREE_RAD },
  width_m: LENGTH,
  age_s: TIME,
  range_sd_m: LENGTH,
  rate_sd_mps: SPEED,
  object_class: TEXT,
};

export type RecordField = keyof typeof RECORD_UNITS;
export type ObjectField = keyof typeof OBJECT_UNITS;
export type Field = RecordField | ObjectField;

export const UNITS: Record<Field, Record<string, number>> = { ...RECORD_UNITS, ...OBJECT_UNITS };
export const RECORD_FIELDS = Object.keys(RECORD_UNITS) as RecordField[];
export const OBJECT_FIELDS = Object.keys(OBJECT_UNITS) as ObjectField[];
export const FIELDS = Object.keys(UNITS) as Field[];

/** Ways to give one quantity. The first is the standard; the others are read only when mapped. */
export const RATE_FIELDS = ["range_rate_mps", "closing_speed_mps", "lead_speed_mps"] as const;
export const SIDE_FIELDS = ["lateral_m", "angle_rad"] as const;

export const rivalsOf = (field: Field): readonly Field[] =>
  [RATE_FIELDS, SIDE_FIELDS].find((rivals: readonly Field[]) => rivals.includes(field)) ?? [field];

/** The unit in which a time of this size could be Unix time. */
export const timeUnitOf = (time: number): string =>
  time > 1e16 ? "ns" : time > 1e13 ? "us" : time > 1e10 ? "ms" : "s";
