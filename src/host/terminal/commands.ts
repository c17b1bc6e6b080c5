import { Commands } from "../../lib/report/commands.js";
import type { Scenario } from "../../lib/sim/scenarios/scenario.js";

export const RUN_BY_NPM = process.env.npm_lifecycle_event === "guardian";
/** By npx, or by a script of a project that has installed it. It is on no shell's path then. */
const RUN_FROM_PROJECT = /^["']?guardian\b/.test(process.env.npm_lifecycle_script ?? "");
const PROGRAM = RUN_BY_NPM ? "npm run guardian --" : RUN_FROM_PROJECT ? "npx guardian" : "guardian";

/** Commands that start guardian the way that this one did. */
export const commandsFor = (scenarios?: readonly Scenario[]): Commands =>
  new Commands(PROGRAM, scenarios);
