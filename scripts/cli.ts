#!/usr/bin/env node
import { Command, CommanderError } from "commander";
import { InputError } from "../src/lib/input-error.js";
import { compare } from "./commands/compare.js";
import { crashes } from "./commands/crashes.js";
import { list } from "./commands/list.js";
import { metrics } from "./commands/metrics.js";
import { protocol } from "./commands/protocol.js";
import { replay } from "./commands/replay.js";
import { trace } from "./commands/trace.js";
import { printable } from "./output/print.js";
import { RUN_BY_NPM } from "./output/replay-command.js";

const BAD_INPUT = 2;

// npm runs a script from the package's folder, but the user's paths are from their own.
if (RUN_BY_NPM && process.env.INIT_CWD) process.chdir(process.env.INIT_CWD);

// A reader such as `head` may close the pipe once it has enough.
process.stdout.on("error", (error: NodeJS.ErrnoException) => {
  if (error.code !== "EPIPE") throw error;
  process.exit();
});

const program = new Command("guardian")
  .description(
    "Test a forward-collision-warning arbiter. Exit 0: targets hold; 1: one is missed; 2: bad input.",
  )
  .exitOverride();
for (const define of [metrics, trace, replay, protocol, crashes, compare, list]) define(program);

try {
  await program.parseAsync();
} catch (error) {
  // Commander has already printed its own message. Anything unexpected is a bug, and keeps its stack.
  if (error instanceof InputError) console.error(`error: ${printable(error.message)}`);
  else if (!(error instanceof CommanderError)) console.error(error);
  process.exitCode = error instanceof CommanderError && error.exitCode === 0 ? 0 : BAD_INPUT;
}
