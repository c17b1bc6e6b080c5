import type { ArbiterFactory, ArbiterParameters } from "../arbiters/factory.js";
import { resolveTable } from "../guardian/setting-table.js";
import { SCENARIOS } from "../sim/scenarios/acceptance.js";
import { Runner } from "../evaluate/runs/run.js";

/**
 * The parameters that an arbiter reads, in a run of each closed-loop scenario of the table until it
 * has read all those given. Undefined when it copies them whole, since that shows nothing.
 */
export function parametersRead(
  factory: ArbiterFactory,
  given: ArbiterParameters,
): Set<string> | undefined {
  const read = new Set<string>();
  let copied = false;
  const watched = new Proxy(
    { ...resolveTable(factory.parameters ?? {}), ...given },
    {
      get(target, name) {
        if (typeof name === "string") read.add(name);
        return Reflect.get(target, name) as unknown;
      },
      ownKeys(target) {
        copied = true;
        return Reflect.ownKeys(target);
      },
    },
  );
  const arbiter = factory.handed?.(watched) ?? factory;
  for (const scenario of SCENARIOS.filter(({ openLoop }) => !openLoop)) {
    new Runner(scenario, { arbiter }).run(1);
    if (Object.keys(given).every((name) => read.has(name))) break;
  }
  return copied ? undefined : read;
}
