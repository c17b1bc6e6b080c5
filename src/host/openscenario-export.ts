import { readFile } from "node:fs/promises";
import { basename } from "node:path";
import { InputError } from "../lib/input-error.js";
import { exportScenario, type Exported } from "../lib/openscenario/export.js";
import { isOpenScenarioFile } from "../lib/openscenario/file-name.js";
import { VENDOR } from "../lib/openscenario/write-road.js";
import type { Scenario } from "../lib/sim/scenarios/scenario.js";
import { checkOutputs, replaceFile } from "./outputs.js";

/** Writes the scenario to `file`, and its road beside it under the same name. */
export async function saveOpenScenario(
  scenario: Scenario,
  seed: number,
  file: string,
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
  await checkOutputs(file, road);
  // The user named only the scenario, and may not have thought of a road of that name.
  const old = await readFile(road).catch(() => undefined);
  if (old && !old.includes(`vendor="${VENDOR}"`)) {
    throw new InputError(`cannot write ${road}: another road is there; choose another --out`);
  }
  await replaceFile(road, xodr);
  await replaceFile(file, xosc);
  return { road, ...account };
}
