import { guardianWith } from "../../lib/arbiters/built-in.js";
import { benchFor } from "../../lib/evaluate/bench.js";
import { runBatch, type Trials } from "../../lib/evaluate/run.js";
import type { Settings } from "../../lib/files/settings-file.js";

export interface LabTask {
  settings: Settings;
  batch: Trials[];
}

onmessage = ({ data: { settings, batch } }: MessageEvent<LabTask>) => {
  postMessage(runBatch(batch, benchFor(guardianWith(settings.arbiter), settings)));
};
