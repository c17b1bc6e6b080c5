// For each thing that an arbiter is given or can answer: guardian with it ignored or wrong, and the
// row of the default gate that notices.
import { expect, test } from "vitest";
import { benchFor } from "../../src/lib/evaluate/bench.js";
import { rowName } from "../../src/lib/gate/amendments.js";
import { createGuardian } from "../../src/lib/guardian/index.js";
import { TABLES } from "../../src/lib/protocols/catalogue.js";
import { scored } from "./simulate.js";

/** A habit is given the inputs, and `decide`, which asks guardian with any of them changed. */
function benchWith(habit) {
  const create = () => {
    const guardian = createGuardian();
    const memory = {};
    let cycle = 0;
    const step = (reports, ego, status) => {
      const given = { reports, ego, status };
      const decide = (changes) => guardian.step(...Object.values({ ...given, ...changes }));
      return habit({ ...given, decide, memory, cycle: cycle++ });
    };
    return { allLanes: true, step };
  };
  return benchFor({ name: "habit", create });
}

const given = (change) => (now) => now.decide(change(now));
const reading = (choose) => given(({ reports }) => ({ reports: choose(reports) }));
const keeping = (keep) => reading((reports) => reports.filter(keep));
const eachReport = (change) => reading((reports) => reports.map((r) => ({ ...r, ...change(r) })));
const without = (field) => eachReport(() => ({ [field]: undefined }));
const egoWith = (change) => given(({ ego }) => ({ ego: { ...ego, ...change(ego) } }));
/** Where `when` holds, one decision (or any, for "*") becomes another answer. */
const turning = (from, to, when) => (now) => {
  const decision = now.decide();
  return [decision, "*"].includes(from) && when({ ...now, decision }) ? to : decision;
};

const isBlind = ({ status }) => Object.values(status).includes("blind");
const every = (cycles) => (now) => now.cycle % cycles === 0;
const hasBraked = ({ decision, memory }) => (memory.braked ||= decision === "Brake");
const braking = (decelMps2) => ({ decision: "Brake", decelMps2 });
const closingAside = ({ reports }) =>
  reports.some((r) => Math.abs(r.lateralM) > 2.5 && r.rangeM < -2.5 * r.rangeRateMps);

// prettier-ignore
const HABITS = [
  ["needs the class", "people/no-class", keeping(({ sensor, objectClass }) => sensor === "radar" || objectClass)],
  ["is silent when a channel says that it is blind", "road/radar-blind", turning("*", "NoAction", isBlind)],
  ["is silent when a channel says that it is blind", "road/camera-blind", turning("*", "NoAction", isBlind)],
  ["never warns with a channel blind", "road/blind-warning", turning("Warn", "NoAction", isBlind)],
  ["always warns with a channel blind", "inputs/quiet-without-radar", turning("NoAction", "Warn", isBlind)],
  ["always brakes with a channel blind", "inputs/quiet-without-camera", turning("*", "Brake", isBlind)],
  ["brakes with both channels blind", "inputs/both-blind", turning("*", "Brake", ({ status }) => status.radar === "blind" && status.camera === "blind")],
  ["ignores the status", "road/plate", given(() => ({ status: undefined }))],
  ["takes every status to be ok", "road/camera-blind", given(() => ({ status: { radar: "ok", camera: "ok" } }))],

  ["reads only the first four reports", "road/crowded", reading((all) => all.slice(0, 4))],
  ["reads only the first sixteen reports", "inputs/any-order", reading((all) => all.slice(0, 16))],
  ["reads only the last four reports", "inputs/any-order", reading((all) => all.slice(-4))],
  ["reads only the nearest four reports", "road/crowded", reading((all) => all.toSorted((a, b) => a.rangeM - b.rangeM).slice(0, 4))],
  ["follows one id", "road/cut-out", keeping((r) => r.objectId === 1)],
  ["ignores the radar", "road/camera-blind", keeping((r) => r.sensor === "camera")],
  ["ignores the camera", "road/radar-blind", keeping((r) => r.sensor === "radar")],
  ["ignores what is over 100 m off", "closed-warn-first", keeping((r) => r.rangeM < 100)],
  ["reads the range a fifth short", "road/brake-tap", eachReport((r) => ({ rangeM: 0.8 * r.rangeM }))],
  ["reads the rate 15% low", "warn-latency", eachReport((r) => ({ rangeRateMps: 0.85 * r.rangeRateMps }))],
  ["ignores confidence", "inputs/low-confidence", eachReport(() => ({ confidence: 1 }))],
  ["wants a confidence of 0.85", "inputs/modest-confidence", keeping((r) => r.confidence > 0.85)],
  ["ignores lateral position", "road/passing-close", without("lateralM")],
  ["swaps left and right", "road/bend-own-lane", eachReport((r) => ({ lateralM: -r.lateralM }))],
  ["ignores width", "road/narrow-neighbour", without("widthM")],
  ["ignores width", "road/wide-lead", without("widthM")],
  ["ignores what is under 1 m wide", "inputs/narrow-lead", keeping((r) => !(r.widthM < 1))],
  ["ignores a report's age", "inputs/stated-age", without("ageS")],
  ["ignores the stated error in range", "inputs/stated-error", without("rangeSdM")],
  ["ignores the stated error in rate", "road/panic-stop", without("rateSdMps")],

  ["reads its own speed a fifth low", "faults/camera-silent/slower", egoWith((ego) => ({ speedMps: 0.8 * ego.speedMps }))],
  ["ignores its own braking", "closed-brake-onsets", egoWith(() => ({ accelMps2: 0 }))],
  ["ignores the yaw rate", "street/weave-queue/alerts", egoWith(() => ({ yawRateRadps: 0 }))],
  ["is silent in a sharp turn", "inputs/tight-bend", turning("*", "NoAction", ({ ego }) => Math.abs(ego.yawRateRadps) > 0.12)],
  ["leaves it to a driver who brakes at all", "inputs/driver-brakes-lightly", turning("Brake", "Warn", ({ ego }) => ego.accelMps2 < -1 && ego.accelMps2 > -3)],
  ["brakes in a car that starts at rest", "inputs/at-rest", turning("*", "Brake", ({ ego, cycle }) => ego.speedMps + cycle === 0)],
  ["is silent above 132 km/h", "inputs/top-speed", turning("*", "NoAction", ({ ego }) => ego.speedMps > 132 / 3.6)],

  ["never warns on a bend", "road/bend-own-lane/warning", turning("Warn", "NoAction", ({ ego }) => ego.yawRateRadps)],
  ["warns for everything in the next lane", "road/next-lane-brakes/alerts", turning("NoAction", "Warn", closingAside)],
  ["never warns of a truck", "road/wide-lead/warning", turning("Warn", "NoAction", ({ reports }) => reports.some((r) => r.widthM > 2))],
  ["never warns in a crowd", "road/crowded/warning", turning("Warn", "NoAction", ({ reports }) => reports.length > 8)],
  ["warns of every motorcycle", "road/narrow-neighbour/alerts", turning("NoAction", "Warn", ({ reports }) => reports.some((r) => r.widthM < 1))],
  ["brakes on until it is at rest", "inputs/top-speed/release", turning("*", "Brake", (now) => hasBraked(now) && now.ego.speedMps > 0)],
  ["warns on sight", "road/early-alerts", turning("NoAction", "Warn", ({ reports }) => reports.length > 0)],
  ["drops its Warn for one cycle in ten", "closed-chatter", turning("Warn", "NoAction", every(10))],
  ["drops its Warn for one cycle in ten", "road/chatter", turning("Warn", "NoAction", every(10))],
  ["holds Brake for ever once at rest", "closed-brake-ends", turning("*", "Brake", ({ ego }) => ego.speedMps === 0)],
  ["never lets go of Brake", "road/brake-ends", turning("*", "Brake", hasBraked)],
  ["asks for next to no braking in one cycle of eight", "closed-brake-dips", turning("Brake", braking(0.01), every(8))],
  ["asks for 4 m/s² in one cycle of eight", "road/brake-dips", turning("Brake", braking(4), every(8))],
  ["asks for 8 m/s² at most", "road/panic-stop", turning("Brake", braking(8), () => true)],
  ["brakes once it has run for 70 s", "inputs/second-threat", turning("*", "Brake", ({ cycle }) => cycle > 1400)],
  ["is silent once it has run for 30 s", "inputs/second-threat", turning("*", "NoAction", ({ cycle }) => cycle > 600)],
];

/** Runs only the row's own scenarios. */
function statusOf(name, habit) {
  for (const { scenarios, rows } of Object.values(TABLES)) {
    const row = rows.find(({ id }) => rowName({ id }) === name);
    if (!row) continue;
    const own = scenarios.filter((one) => row.checks.some(({ scenario }) => scenario === one.name));
    const trials = Math.max(40, Math.ceil(60 / own.length));
    return scored({ scenarios: own, rows: [row] }, benchWith(habit), trials).judge().rows[0].status;
  }
}

test.each(HABITS)("an arbiter that %s misses %s, which guardian meets", (_, row, habit) => {
  expect([statusOf(row, habit), statusOf(row, (now) => now.decide())]).toEqual(["missed", "met"]);
});
