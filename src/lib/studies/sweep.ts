import type { ArbiterParameters } from "../arbiters/factory.js";
import type { AcceptanceTable } from "../evaluate/verdicts/suite-tally.js";
import type { NeighbourAlerts, SweepPoint } from "../report/sweep-report.js";
import type { Benefit } from "./benefit.js";
import { frontierOf } from "./frontier.js";

export interface Measured extends Benefit {
  values: ArbiterParameters;
  table: AcceptanceTable;
  neighbours: NeighbourAlerts;
  command: string;
}

const alertsPer100Km = (rates: Benefit["driving"] | NeighbourAlerts): number =>
  (rates.warnsPer100Km ?? 0) + (rates.brakesPer100Km ?? 0);

/** Both numbers count Warn and Brake alike: the robot answers a Warn, and any alert is a nuisance. */
export function sweepPoints(measured: readonly Measured[]): SweepPoint[] {
  const points = measured.map(({ values, table, crashes, driving, neighbours, command }) => ({
    values,
    passed: table.passed,
    partial: table.partial,
    missedRows: table.rows.filter(({ status }) => status === "missed").map(({ id }) => id),
    benefit: crashes.robot.avoided,
    nuisancePer100Km: alertsPer100Km(driving) + alertsPer100Km(neighbours),
    crashes,
    driving,
    neighbours,
    command,
  }));
  const frontier = frontierOf(
    points,
    (point) => point.nuisancePer100Km,
    (point) => point.benefit,
  );
  return points.map((point) => ({
    ...point,
    // Points that tie are on it together.
    frontier: frontier.some(
      (on) => on.benefit === point.benefit && on.nuisancePer100Km === point.nuisancePer100Km,
    ),
  }));
}
