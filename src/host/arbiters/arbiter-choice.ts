// What a command needs to know of its arbiter before any run: its parameters, and its files.
import type { ArbiterFactory } from "../../lib/arbiters/factory.js";
import type { Origin } from "../../lib/evaluate/bench.js";
import { resolveTable } from "../../lib/guardian/setting-table.js";
import { hashOf, noteInput } from "../files.js";
import { factoryNamed, isLibrary, isModule } from "../open-bench.js";
import { onBench } from "../pool.js";

/** A file arbiter's own, or those that a program's command line names. */
export function arbiterFilesOf(name: string, isProgram: boolean): Promise<Origin["arbiterFiles"]> {
  const files = isProgram
    ? [...new Set(name.split(/["'\s=]+/))].filter(noteInput)
    : [name].filter((one) => isModule(one) || isLibrary(one));
  return Promise.all(files.map(async (file) => ({ file, sha256: await hashOf(file) })));
}

/** By library, which is asked once however many benches use it. */
const declared = new Map<string, Promise<ArbiterFactory["parameters"]>>();

/** A library is asked in another process, and what stands in for it here can only check parameters. */
export async function factoryToCheck(name: string, timeoutS?: number): Promise<ArbiterFactory> {
  if (!isLibrary(name)) return factoryNamed(name, timeoutS);
  const asked = declared.get(name) ?? onBench({ name, settings: {} }, "parameters", undefined);
  declared.set(name, asked);
  const parameters = await asked;
  const standIn: ArbiterFactory = {
    name,
    parameters,
    tuned: parameters && ((changes) => resolveTable(parameters, changes) && standIn),
    create() {
      throw new Error(`${name} is run in a process of its own`);
    },
  };
  return standIn;
}
