// A gate's report as one HTML file, which needs no network and no checkout.
import { scenarioOfRun } from "../../lib/evaluate/runs/variation.js";
import { traceOf } from "../../lib/evaluate/trace.js";
import {
  excerptOf,
  runsToDraw,
  type RunToDraw,
  type DrawnRun,
  type GatePage,
} from "../../lib/gate/drawn-runs.js";
import { GATE_REPORT } from "../../lib/gate/gate-report.js";
import type { GateResult } from "../../lib/gate/verdict.js";
import { toJson } from "../../lib/files/json.js";
import { renderDocument } from "../../lib/report/document.js";
import { encounterOf } from "../../lib/sim/scenarios/scenario.js";
import { Output } from "../outputs.js";
import { onBench } from "../pool.js";
import type { EntryContext, ReadyEntry } from "./entry.js";

const OPENING = `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="generator" content="guardian gate">`;

type Source = Pick<ReadyEntry, "scenarios"> & Pick<EntryContext, "specs">;

export const claimPage = (file: string, force?: boolean): Promise<Output> =>
  Output.claim(
    file,
    { name: "report of a gate", isOne: (start) => start.startsWith(OPENING) },
    force,
  );

async function draw(choice: RunToDraw, { specs, scenarios }: Source): Promise<DrawnRun> {
  const { seed, isRegression } = choice;
  const scenario = scenarioOfRun(scenarios, choice.scenario);
  const { curvaturePerM = 0 } = encounterOf(scenario, seed);
  const takes: DrawnRun["takes"] = [];
  for (const [side, spec] of specs.slice(0, isRegression ? 2 : 1).entries()) {
    const trace = traceOf(scenario, await onBench(spec, "play", { scenario, seed }));
    takes.push({
      ...trace,
      arbiter: side === 0 ? spec.name : `${spec.name} (before)`,
      curvaturePerM,
    });
  }
  return { ...choice, title: scenario.title, takes: excerptOf(takes) };
}

const escaped = (text: string): string => text.replaceAll("&", "&amp;").replaceAll("<", "&lt;");

/** The text report stands in the page until the script replaces it, for a viewer that runs none. */
export async function pageOf(result: GateResult, sources: readonly Source[]): Promise<string> {
  const { script, style } = (await import("../precomputed/page-assets.js")).default;
  const page: GatePage = { result, runs: [] };
  for (const choice of runsToDraw(result))
    page.runs.push(await draw(choice, sources[choice.suite]));
  return `${OPENING}
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'">
<title>${escaped(result.arbiter)} ${result.passed ? "passes" : "fails"} the gate</title>
<style>${style}</style>
<div id="observablehq-center"><main id="observablehq-main" class="observablehq">
<pre>${escaped(renderDocument(GATE_REPORT.document(result)))}</pre>
</main></div>
<script type="application/json" id="gate">${toJson(page, 0).replaceAll("<", "\\u003c")}</script>
<script type="module">${script}</script>
</html>
`;
}
