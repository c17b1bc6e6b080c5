import { Commands } from "../../lib/report/commands.js";
import type { Scenario } from "../../lib/sim/scenario.js";

export const RUN_BY_NPM = process.env.npm_lifecycle_event === "guardian";

/** Commands that start guardian the way that this one did. */
export const commandsFor = (scenarios?: readonly Scenario[]): Commands =>
  new Commands(RUN_BY_NPM ? "npm run guardian --" : "guardian", scenarios);
