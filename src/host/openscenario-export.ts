import { basename } from "node:path";
import { InputError } from "../lib/input-error.js";
import { exportScenario, type Exported } from "../lib/openscenario/export.js";
import { isOpenScenarioFile } from "../lib/openscenario/file-name.js";
import { VENDOR } from "../lib/openscenario/write-road.js";
import type { Scenario } from "../lib/sim/scenarios/scenario.js";
import { Output, type OutputKind } from "./outputs.js";

const exported = (what: string, attribute: string): OutputKind => ({
  name: `export of a ${what}`,
  isOne: (start) => start.includes(` ${attribute}="${VENDOR}"`),
});

/** Writes the scenario to `file`, and its road beside it under the same name. */
export async function saveOpenScenario(
  scenario: Scenario,
  seed: number,
  file: string,
  force?: boolean,
): Promise<Omit<Exported, "xosc" | "xodr"> & { road: string }> {
  if (!isOpenScenarioFile(file))
    throw new InputError(`cannot export to ${file}: name a .xosc file`);
  const road = file.replace(/\.\w+$/, ".xodr");
  const date = new Date().toISOString().slice(0, "yyyy-mm-ddThh:mm:ss".length);
  const { xosc, xodr, ...account } = exportScenario(scenario, {
    seed,
    date,
    roadPath: `./${basename(road)}`,
  });
  const scenarioOutput = await Output.claim(file, exported("scenario", "author"), force);
  const roadOutput = await Output.claim(road, exported("road", "vendor"), force);
  await roadOutput.replace(xodr);
  await scenarioOutput.replace(xosc);
  return { road, ...account };
}
