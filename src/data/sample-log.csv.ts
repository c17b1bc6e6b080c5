// Simulated radar and camera reports of a lead braking to a stop, to try the logs page with.
import { guardianWith } from "../lib/arbiters/built-in.js";
import { benchFor } from "../lib/evaluate/bench.js";
import { trace } from "../lib/evaluate/trace.js";
import { logOf } from "../lib/logs/write-log.js";
import { scenarioNamed } from "../lib/protocols/catalogue.js";

const { frames } = trace(scenarioNamed("closed-ccrb-40m-6"), 1, benchFor(guardianWith()));

process.stdout.write(logOf(frames, "sample"));
