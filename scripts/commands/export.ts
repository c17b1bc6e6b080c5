import type { Command } from "commander";
import { loadScenario } from "../../src/host/scenarios.js";
import { printResult } from "../../src/host/terminal/print.js";
import type { Block } from "../../src/lib/report/document.js";
import { fixed } from "../../src/lib/report/format.js";
import { forceOption, seedOption, withFormats } from "../options.js";

interface Options {
  out: string;
  seed: number;
  force?: boolean;
  format: string;
}

interface Result {
  file: string;
  road: string;
  /** The deviation from the scripts, under its released name. */
  driftM: number;
  leftBehind: string[];
}

export function exportCommand(program: Command): void {
  const command = program
    .command("export")
    .description("write a scenario as OpenSCENARIO, with its road, for another simulator")
    .argument("<scenario>", "a .json file, a name or a protocol cell")
    .requiredOption("--out <file>", "the .xosc file; the road goes beside it as .xodr")
    .addOption(forceOption())
    .addOption(seedOption("which encounter, where each seed draws its own").default(1));
  withFormats(command).action(run);
}

async function run(nameOrFile: string, { out, seed, force, format }: Options): Promise<void> {
  const { saveOpenScenario } = await import("../../src/host/openscenario-export.js");
  const scenario = await loadScenario(nameOrFile);
  const { road, deviationM, leftBehind } = await saveOpenScenario(scenario, seed, out, force);
  await printResult({ file: out, road, driftM: deviationM, leftBehind }, { document }, format);
}

function document({ file, road, driftM, leftBehind }: Result): Block[] {
  const lines = [
    `Wrote ${file} and ${road}.`,
    `Read back, every object keeps within ${fixed(driftM, 2, "m")} of its script.`,
    `Not carried over: ${leftBehind.join("; ")}.`,
  ];
  return [{ lines }];
}
