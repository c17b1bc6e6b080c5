import { dirname, isAbsolute, join } from "node:path";
import { amendmentsFor } from "../../lib/gate/amendments.js";
import { defaultPlan, parsePlan, type Entry } from "../../lib/gate/plan-file.js";
import { judgeEntry, type EntryResult, type GateResult } from "../../lib/gate/verdict.js";
import { InputError } from "../../lib/input-error.js";
import { headingOf } from "../../lib/report/heading.js";
import { sentenceList } from "../../lib/report/format.js";
import type { BenchOptions } from "../bench-options.js";
import { hashOf, readText } from "../files.js";
import { isLibrary, isModule } from "../open-bench.js";
import { remark } from "../terminal/print.js";
import { benchesFor } from "./benches.js";
import type { EntryContext, ReadyEntry } from "./entry.js";
import { claimPage, pageOf } from "./page.js";
import { recordedEntry } from "./recorded-entry.js";
import { simulatedEntry } from "./simulated-entry.js";

export interface GateOptions extends BenchOptions {
  against?: string;
  report?: string;
  force?: boolean;
  trials?: number;
  seed?: number;
  workers?: number;
}

/** Two entries of one suite are told apart by a number, unless they have names of their own. */
function namesOf(entries: readonly Entry[]): string[] {
  const names = entries.map(({ name, protocol, suite = protocol, scenarios, recordings }) => {
    if (suite) return name ?? (scenarios ? `part of ${suite}` : suite);
    return name ?? (scenarios ?? recordings ?? []).join(", ");
  });
  return names.map((name, index) => {
    const earlier = names.slice(0, index).filter((other) => other === name).length;
    return earlier > 0 ? `${name} (${earlier + 1})` : name;
  });
}

/** Every file is read, and every name checked, before the first run. */
export async function runGate(file: string | undefined, options: GateOptions): Promise<GateResult> {
  const { trials, workers } = options;
  if (file !== undefined && (isModule(file) || isLibrary(file))) {
    throw new InputError(`${file} is no plan; to test it, write --arbiter ${file}`);
  }
  const plan = file === undefined ? defaultPlan() : parsePlan(file, await readText(file));
  const locate = (path: string): string =>
    isAbsolute(path) ? path : join(dirname(file ?? "."), path);
  async function inPlan<Value>(where: string, read: () => Value | Promise<Value>): Promise<Value> {
    try {
      return await read();
    } catch (error) {
      throw error instanceof InputError ? new InputError(`${where}: ${error.message}`) : error;
    }
  }

  // Its own faults come first, so that the plan is not blamed for them.
  const [spec] = await benchesFor({}, options, locate);
  const names = namesOf(plan.suites);
  const entries: (ReadyEntry & EntryContext & { name: string })[] = [];
  for (const [index, entry] of plan.suites.entries()) {
    await inPlan(`${file}, in ${names[index]}`, async () => {
      const specs = await benchesFor(entry, options, locate);
      const context = { specs, seed: options.seed ?? entry.seed ?? 1, trials, workers, locate };
      const ready = await (entry.recordings ? recordedEntry : simulatedEntry)(entry, context);
      entries.push({ ...context, ...ready, name: names[index] });
    });
  }
  const amendments = await inPlan(String(file), () => amendmentsFor(entries, plan, locate));
  const page = options.report === undefined ? null : await claimPage(options.report, options.force);

  const suites: EntryResult[] = [];
  for (const [index, entry] of entries.entries()) {
    remark(`[${index + 1}/${entries.length}] ${entry.name}: ${entry.size}`);
    const own = amendments[index];
    const outcome = await entry.run((rows) =>
      rows.map((row) => ({ ...row, target: own.get(row.id)?.ownTarget?.target ?? row.target })),
    );
    suites.push(judgeEntry(entry.name, outcome, own, plan.requireApplicable));
  }
  const result: GateResult = {
    ...headingOf(
      spec,
      entries.flatMap(({ scenarios }) => scenarios),
    ),
    sensors: sentenceList([...new Set(suites.flatMap(({ sensors }) => sensors.split(" and ")))]),
    plan: file === undefined ? null : { file, sha256: await hashOf(file) },
    passed: suites.every(({ passed }) => passed),
    partial: suites.some(({ partial }) => partial),
    requireApplicable: plan.requireApplicable,
    suites,
  };
  await page?.replace(await pageOf(result, entries));
  return result;
}
