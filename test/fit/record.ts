// Twenty minutes behind a lead, as simulated sensors see it, and the fit of that log.
import { benchFor, sensorsFor } from "../../src/lib/evaluate/bench.js";
import { Evidence } from "../../src/lib/fit/evidence.js";
import { fitSensors } from "../../src/lib/fit/fit.js";
import { logOf } from "../../src/lib/logs/write-log.js";
import { csv, replayText, times } from "../logs/replay.js";

const IDLE = { name: "idle", create: () => ({ allLanes: true, step: () => "NoAction" }) };

/** The gap swings between 12 and 88 m, or by a share of that. */
function truthOf(minutes, swing) {
  const gapM = (timeS) => 50 + swing * (30 * Math.sin(timeS / 15) + 8 * Math.sin(timeS / 3.3));
  const records = times(1200 * minutes, (i) =>
    [i / 20, gapM(i / 20), 500 * (gapM(i / 20 + 0.001) - gapM(i / 20 - 0.001)), 25].join(),
  );
  return csv("time_s,range_m,range_rate_mps,ego_speed_mps", records);
}

export function record(preset, sensors, { seed = 1, minutes = 20, swing = 1 } = {}) {
  const frames = [];
  const bench = benchFor(IDLE, { sensors }, preset);
  replayText("truth", truthOf(minutes, swing), bench, {
    sensorSeed: seed,
    watch: (frame) => frames.push(frame),
  });
  return { frames, truth: sensorsFor(bench).settings };
}

export function fitOf(frames, mapping = {}) {
  const evidence = new Evidence();
  replayText("log", logOf(frames, ""), benchFor(IDLE), { mapping, observer: evidence });
  evidence.end();
  return fitSensors(evidence.batches, sensorsFor({ preset: "road" }).settings);
}
