import { atLeast, atMost, checksOf, type Row } from "./verdicts/suite.js";

/** How an arbiter answers a plain threat in closed loop, which avoiding the contact does not show. */
export function mannerRows(
  idPrefix: string,
  heading: string,
  scenarios: readonly string[],
): Record<"earlyAlerts" | "chatter" | "brakeEnds" | "brakeDips", Row> {
  return {
    earlyAlerts: {
      id: `${idPrefix}early-alerts`,
      kind: "guard",
      title: `${heading}: runs with an early Brake or Warn`,
      origin:
        "Ours. Early is a Brake that could wait 1.5 s, with contact over 2.5 s off, or a Warn with it over 5 s off.",
      target: atMost(0.02),
      checks: checksOf(scenarios, (run) => run.earlyBrake || run.earlyWarn),
    },
    chatter: {
      id: `${idPrefix}chatter`,
      kind: "guard",
      title: `${heading}: runs that chatter`,
      origin: "Ours. Up to Brake and down again is four changes of decision; more is chatter.",
      target: atMost(0.05),
      checks: checksOf(scenarios, (run) => (run.changes ?? 0) > 4),
    },
    brakeEnds: {
      id: `${idPrefix}brake-ends`,
      kind: "guard",
      title: `${heading}: Brake is over once the car has stopped`,
      origin: "Ours. A run fails if it ends with the car at rest for 3 s, and Brake still on.",
      target: atLeast(0.98),
      checks: checksOf(
        scenarios,
        (run) => run.finish !== "stopped" || run.releaseDelayS !== Infinity,
      ),
    },
    brakeDips: {
      id: `${idPrefix}brake-dips`,
      kind: "guard",
      title: `${heading}: runs whose braking keeps dipping`,
      origin: "Ours. More than twice, a Brake asks for under half of what the one before did.",
      target: atMost(0.02),
      checks: checksOf(scenarios, (run) => (run.brakeDips ?? 0) > 2),
    },
  };
}
