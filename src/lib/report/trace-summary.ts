import type { Trace } from "../evaluate/trace.js";
import { fixed, plural } from "./format.js";

const FINISHES = {
  stopped: "The car stopped",
  clear: "The threat passed",
  timeout: "The run timed out",
};

/** How a run went, and the rows that it counts against, in sentences. */
export function describeTrace({ run, failedRows }: Trace): string[] {
  const first = (name: string, ttcS: number | null): string =>
    ttcS === null ? `no ${name}` : `first ${name} at a true TTC of ${fixed(ttcS, 2, "s")}`;
  const alerts = `${first("alert", run.firstWarnTtcS)}, ${first("Brake", run.firstBrakeTtcS)}`;
  const ending = !("finish" in run)
    ? plural(run.changes, "change") + " of decision"
    : run.finish === "contact"
      ? `Contact at ${fixed(run.impactKph, 1, "km/h")}`
      : `${FINISHES[run.finish]}, with a least gap of ${fixed(run.leastGapM, 2, "m")}`;
  const titles = failedRows.map(({ title }) => title);
  return [
    `${ending}: ${alerts}.`,
    titles.length > 0
      ? `This run counts against: ${titles.join("; ")}.`
      : "This run counts against no row.",
  ];
}
