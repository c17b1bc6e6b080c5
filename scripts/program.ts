import { Command } from "commander";
import { createRequire } from "node:module";
import { writeResult } from "../src/host/terminal/print.js";
import { streams } from "../src/host/terminal/streams.js";
import { compare } from "./commands/compare.js";
import { crashes } from "./commands/crashes.js";
import { exportCommand } from "./commands/export.js";
import { fit } from "./commands/fit.js";
import { gate } from "./commands/gate.js";
import { list } from "./commands/list.js";
import { metrics } from "./commands/metrics.js";
import { protocol } from "./commands/protocol.js";
import { replay } from "./commands/replay.js";
import { search } from "./commands/search.js";
import { sweep } from "./commands/sweep.js";
import { trace } from "./commands/trace.js";

const { version } = createRequire(import.meta.url)("guardian/package.json") as { version: string };

/** Every command. Bad usage throws, so that the caller chooses the exit code. */
export function createProgram(): Command {
  const program = new Command("guardian")
    .description(
      "Test a forward-collision-warning arbiter. Exit 0: targets hold; 1: one is missed; 2: bad input.",
    )
    .version(version)
    .configureOutput({ writeOut: writeResult, writeErr: (text) => streams.error(text) })
    .exitOverride();
  for (const define of [
    gate,
    metrics,
    trace,
    replay,
    fit,
    protocol,
    crashes,
    compare,
    search,
    sweep,
    exportCommand,
    list,
  ])
    define(program);
  return program;
}
