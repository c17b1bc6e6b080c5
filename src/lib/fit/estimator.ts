import type { SensorSettings } from "../sim/sensors/settings.js";
import type { Sums } from "./sums.js";

export type SettingName = keyof SensorSettings;

/** How one setting follows from the sums. */
export interface Estimator {
  name: SettingName;
  /** The sum that says how much it rests on, and what that counts. */
  amount: [sum: string, noun: string];
  /**
   * NaN when the logs cannot show it.
   * @param settings The preset's, with the figures that were fitted before this one.
   * @param lean -1 for the least that it could be, given what cannot be told apart, and 1 for the most.
   */
  estimate(sums: Sums, settings: SensorSettings, lean: number): number;
  /** Why it may be NaN. */
  needs: string;
  /** For a rate of events: the sum that counts them. None at all is no proof of a rate of 0. */
  events?: [events: string, per: string];
  /** For a figure of a drift: which one, and what a unit of the figure adds to its SD at a usual range. */
  drift?: { series: string; sdPerUnit: number };
  /** What a reader has to know of the fitted value. */
  note?(sums: Sums): string | undefined;
}
