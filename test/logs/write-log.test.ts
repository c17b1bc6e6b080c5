import { expect, test } from "vitest";
import { guardianWith } from "../../src/lib/arbiters/built-in.js";
import { benchFor } from "../../src/lib/evaluate/bench.js";
import { trace } from "../../src/lib/evaluate/trace.js";
import { logOf } from "../../src/lib/logs/write-log.js";
import { scenarioNamed } from "../../src/lib/protocols/catalogue.js";
import { replay } from "./replay.js";

const guardian = guardianWith();
const told = ({ timeS, ego, decision, explanation }) => ({ timeS, ego, decision, explanation });

test.each(["cut-in", "hard-braking", "closed-stopped-80", "closed-slower-110-50"])(
  "a run of %s replays from its log to the same decisions and the same estimates",
  (name) => {
    const { frames } = trace(scenarioNamed(name), 5, benchFor(guardian));
    const log = replay(logOf(frames, "5"), { create: guardian.create });
    expect(frames.map((frame) => frame.decision)).toContain("Brake");
    // Through JSON, since a log has no negative zero.
    expect(JSON.stringify(log.frames.map(told))).toBe(JSON.stringify(frames.map(told)));
    expect(log.warnings).toEqual([]);
  },
);
