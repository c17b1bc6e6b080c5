#!/usr/bin/env node
import { CommanderError } from "commander";
import { RUN_BY_NPM } from "../src/host/terminal/commands.js";
import { BAD_INPUT, exit, exitWithError, forbidOtherExits } from "../src/host/terminal/exit.js";
import { createProgram } from "./program.js";

forbidOtherExits();

// npm runs a script from the package's folder, but the user's paths are from their own.
if (RUN_BY_NPM && process.env.INIT_CWD) process.chdir(process.env.INIT_CWD);

try {
  await createProgram().parseAsync();
} catch (error) {
  if (!(error instanceof CommanderError)) exitWithError(error);
  // Commander has already printed its own message.
  process.exitCode = error.exitCode === 0 ? 0 : BAD_INPUT;
}
// One more turn, in which an arbiter's stray error can still show.
setImmediate(() => exit());
