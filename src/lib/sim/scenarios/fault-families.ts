// Every fault of either channel, against five kinds of encounter.
import { SENSORS, type Sensor } from "../../guardian/types.js";
import { describeFault } from "../faults/fault.js";
import { CHANNEL_KINDS } from "../faults/kinds.js";
import type { Family } from "./families.js";

// prettier-ignore
export const FAULT_ENCOUNTERS = {
  stopped: { encounter: "nearlyCentred", expect: "no-contact", title: "At 30 to 80 km/h, a stopped car" },
  slower: { encounter: "slowerLead", expect: "no-contact", title: "At 50 to 100 km/h, a lead at 20 km/h" },
  braking: { encounter: "firmBraking", expect: "no-contact", title: "Both at 50 to 100 km/h, 1.5 s apart; the lead brakes at 4 m/s²" },
  following: { encounter: "closeFollowing", expect: "no-brake", title: "At 30 to 130 km/h, 1 to 2 s behind a steady lead" },
  passing: { encounter: "passingWide", expect: "no-brake", title: "At 30 to 100 km/h, past a stopped car 3 to 3.5 m aside" },
} satisfies Record<string, Pick<Family, "encounter" | "expect" | "title">>;

export interface FaultFamily extends Family {
  sensor: Sensor;
  kind: string;
  /** Its key in `FAULT_ENCOUNTERS`. */
  column: string;
}

/** A time before 0 is the start, so half of the runs have the fault all along. */
const ONSET = "@-2..2";

export const FAULT_FAMILIES: readonly FaultFamily[] = SENSORS.flatMap((sensor) =>
  Object.keys(CHANNEL_KINDS).flatMap((kind) =>
    Object.entries(FAULT_ENCOUNTERS).map(([column, { title, ...rest }]) => ({
      ...{ sensor, kind, column, ...rest },
      name: `faults/${sensor}-${kind}/${column}`,
      heading: `${sensor}:${kind}, ${column}`,
      title: `${title}; ${describeFault({ input: sensor, kind })}`,
      preset: "road",
      sensors: { unstatedErrorsChance: 0.5 },
      faults: [`${sensor}:${kind}${ONSET}`],
      allowedShare: kind === "blind" ? 0.05 : 0.1,
    })),
  ),
);
