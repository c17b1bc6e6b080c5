import { splitUnit, wordsOf } from "../../files/csv-units.js";
import { UNITS, type Field } from "./fields.js";

/** Objects in one record are told apart by a number or by one of these. */
const PLACES = ["left", "centre", "center", "middle", "front", "right"];

const SPEED = "(speed|spd|vel|velocity|v|vx)";
const OWN = "(ego|own|host|follower|following|follow|foll|subject|sv|fv|fav|vehicle|veh|car)";
const LEAD = "(lead|leader|leading|preceding|target|lv|pov)";
const RELATIVE = "(rel|relative|delta|diff|difference|radial)";
/** ROS names the place and the velocity of each object in a list alike. */
const LISTED = "(track|object)s?";
const SIDEWAYS = "(lat|lateral|y|vy)";

/** For each field, the words that name it, surest first, and the words that rule a column out. */
const MEANINGS: Partial<Record<Field, { words: string[]; never?: string }>> = {
  time_s: {
    words: ["^(time|timestamps?|t)$", "time|timestamps?|stamp|datetime|utc|epoch|elapsed"],
    never: "headway|gap|collision|ttc",
  },
  range_m: {
    words: [
      "range|gap|ivs|spacing|clearance|d ?rel",
      `distance|dist|headway|dx|rng|${LISTED} (position )?x`,
      "^(x|r|d)$",
    ],
    never: `rate|${SPEED}|accel|time|mode|sd|std|max|min|setting|total|travell?ed|driven|odo(meter)?|trip|km|${SIDEWAYS}`,
  },
  closing_speed_mps: { words: ["closing|closure|approach"], never: "flag|status|state|valid|time" },
  range_rate_mps: {
    words: [
      "range ?rate|range ?dot|rdot|doppler|v ?rel|rel ?v|dv",
      `${RELATIVE} .*${SPEED}|${SPEED} .*${RELATIVE}`,
      `rate|${LISTED} (velocity x|vx)`,
    ],
    never: `yaw|pitch|roll|frame|sample|sd|std|accel|angle|${SIDEWAYS}`,
  },
  lead_speed_mps: { words: [`${LEAD} .*${SPEED}|${SPEED} .*${LEAD}`], never: SIDEWAYS },
  ego_speed_mps: {
    words: [
      `${OWN} .*${SPEED}|${SPEED} .*${OWN}`,
      `^((gps|can|wheel|v|speed) )?${SPEED}$|twist linear x`,
    ],
    never: `${LEAD}|${RELATIVE}|${SIDEWAYS}|limit|set`,
  },
  ego_yaw_rate_radps: { words: ["yaw ?rate|twist angular z"] },
  angle_rad: {
    words: ["azimuth|az", "angle|bearing"],
    never: "steer(ing)?|wheel|yaw|pitch|roll|heading|slip|gps|rate",
  },
  // "Lat" alone is a latitude.
  lateral_m: {
    words: [
      "lateral|y ?rel|dy|transversal",
      "(obj|object|target|track) .*(lat|y)|lat (dist|pos|offset)",
      `${LISTED} (position )?y`,
    ],
    never: `rate|${SPEED}|acc|accel|acceleration|lane`,
  },
  object_id: { words: [`(obj|object|track|target) ?id|${LISTED} (id|uuid)`, "^id$"] },
  confidence: { words: ["confidence"] },
  run: { words: ["^(run|trip|drive|trajectory|case|event)( id)?$"] },
};

export interface NamedColumn {
  index: number;
  /** The words of its name, less its number and its unit. A place reads as "target". */
  stem: string;
  /** The number in its name: 2 in "obj2_range". A place such as "left" has a negative one. */
  number: number | undefined;
  unit: string | undefined;
}

export function namedColumn(name: string, index: number): NamedColumn {
  const words = wordsOf(name);
  // The number may stand before the unit or after it: "range_2_m", "range_m_2".
  const { rest: before, unit } = splitUnit(
    splitUnit(words).unit ? words : words.replace(/^(.*) (\d+)$/, "$2 $1"),
  );
  const rest = before.split(" ");
  const mark =
    rest.find((word) => /^\d+$/.test(word)) ?? rest.find((word) => PLACES.includes(word));
  const stem = rest
    .map((word) => (word !== mark ? word : PLACES.includes(word) ? "target" : ""))
    .filter(Boolean)
    .join(" ");
  const number =
    mark === undefined
      ? undefined
      : PLACES.includes(mark)
        ? -1 - PLACES.indexOf(mark)
        : Number(mark);
  return { index, stem, number, unit };
}

/** The likeliest column for a field, with the others that differ from it only in their number. */
export function familyFor(field: Field, columns: readonly NamedColumn[]): NamedColumn[] {
  const { words = [], never = "$^" } = MEANINGS[field] ?? {};
  const has = (pattern: string, { stem }: NamedColumn): boolean =>
    new RegExp(`\\b(${pattern})\\b`).test(stem);
  const allowed = columns.filter((column) => column.stem !== "" && !has(never, column));
  const best = words.flatMap((pattern) => allowed.filter((column) => has(pattern, column))).at(0);
  if (best?.number === undefined) return best ? [best] : [];
  return allowed
    .filter(({ stem, number }) => stem === best.stem && number !== undefined)
    .sort((a, b) => Number(a.number) - Number(b.number));
}

/** The unit in a column's name, if the field can have it and needs to be told. */
export const unitOf = (field: Field, { unit }: NamedColumn): string | undefined =>
  unit !== undefined && (UNITS[field][unit] ?? 1) !== 1 ? unit : undefined;
