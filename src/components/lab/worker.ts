import { guardianWith } from "../../lib/arbiters/built-in.js";
import { benchFor } from "../../lib/evaluate/bench.js";
import type { Task } from "../../lib/evaluate/grid.js";
import { runBatch } from "../../lib/evaluate/run.js";

onmessage = ({ data: { spec, batch } }: MessageEvent<Task>) => {
  postMessage(runBatch(batch, benchFor(guardianWith(), spec.settings, spec.preset)));
};
