#!/usr/bin/env node
import { CommanderError } from "commander";
import {
  BAD_INPUT,
  exit,
  exitWhenWritten,
  exitWithError,
  forbidOtherExits,
} from "../src/host/terminal/exit.js";
import { RUN_BY_NPM } from "../src/host/trace-command.js";
import { createProgram } from "./program.js";

forbidOtherExits();

// npm runs a script from the package's folder, but the user's paths are from their own.
if (RUN_BY_NPM && process.env.INIT_CWD) process.chdir(process.env.INIT_CWD);

// A reader such as `head` may close the pipe once it has enough.
process.stdout.on("error", (error: NodeJS.ErrnoException) => {
  if (error.code !== "EPIPE") throw error;
  exit();
});

try {
  await createProgram().parseAsync();
} catch (error) {
  if (!(error instanceof CommanderError)) exitWithError(error);
  // Commander has already printed its own message.
  process.exitCode = error.exitCode === 0 ? 0 : BAD_INPUT;
}
exitWhenWritten();
