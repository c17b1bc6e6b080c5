import { Cells } from "../files/cells.js";
import { CsvReader } from "../files/csv-reader.js";
import { InputError } from "../input-error.js";

/** The lead's last seconds before a crash: two stretches of steady acceleration, then a hold. */
export interface CrashProfile {
  id: string;
  weight: number;
  finalSpeedMps: number;
  /** In time order. */
  phases: { accelMps2: number; durationS: number }[];
  holdS: number;
}

const MAX_PROFILES = 100_000;
/** Far longer than the run-up to any crash. */
const MAX_PROFILE_S = 45;

/** The columns of the QUADRIS table, with the values that make sense in each. */
const LIMITS = {
  v_c: [0, 100],
  a_1: [-30, 30],
  a_2: [-30, 30],
  tau_s: [0, MAX_PROFILE_S],
  tau_1: [0, MAX_PROFILE_S],
  tau_2: [0, MAX_PROFILE_S],
  weight: [0, 1e12],
};
type Column = keyof typeof LIMITS;

/** Reads a table in the QUADRIS layout. */
export function parseCrashTable(file: string, text: string): CrashProfile[] {
  const profiles: CrashProfile[] = [];
  const ids = new Set<string>();
  const indices = new Map<string, number>();

  const reader: CsvReader = new CsvReader(file, {
    required: Object.keys(LIMITS),
    header(names) {
      cells.setHeader(names);
      for (const name of ["Id", ...Object.keys(LIMITS)]) indices.set(name, cells.find(name));
    },
    record(row) {
      const read = (name: Column): number => {
        const value = cells.number(row, indices.get(name) ?? -1) ?? NaN;
        const [min, max] = LIMITS[name];
        if (value >= min && value <= max) return value;
        throw reader.error(`${name} must be a number from ${min} to ${max}`);
      };
      const id = cells.text(row, indices.get("Id") ?? -1) || String(profiles.length + 1);
      if (ids.has(id)) throw reader.error("this Id has been used before");
      if (ids.add(id).size > MAX_PROFILES) throw reader.error(`more than ${MAX_PROFILES} profiles`);
      if (read("tau_s") + read("tau_1") + read("tau_2") > MAX_PROFILE_S) {
        throw reader.error(`the profile lasts more than ${MAX_PROFILE_S} s`);
      }
      // The table counts its phases backwards from the crash.
      const phases = [
        { accelMps2: read("a_2"), durationS: read("tau_2") },
        { accelMps2: read("a_1"), durationS: read("tau_1") },
      ];
      profiles.push({
        id,
        weight: read("weight"),
        finalSpeedMps: read("v_c"),
        phases,
        holdS: read("tau_s"),
      });
    },
  });
  const cells = new Cells(reader);
  reader.push(text);
  reader.end();
  if (profiles.length === 0) throw new InputError(`${file}: no rows under the header`);
  return profiles;
}
