import { access, constants, mkdir } from "node:fs/promises";
import { join } from "node:path";
import type { BenchSpec } from "../lib/evaluate/bench.js";
import { toJson } from "../lib/files/json.js";
import { describeFinding, type SearchOutput } from "../lib/report/search-report.js";
import type { Domain } from "../lib/search/domain.js";
import type { Finding } from "../lib/search/finding.js";
import { fileError, readText, startOf } from "./files.js";
import { Output } from "./outputs.js";
import { commandsFor } from "./terminal/commands.js";

export async function loadDomain(file: string | undefined): Promise<Domain | undefined> {
  if (file === undefined) return undefined;
  const { parseDomain } = await import("../lib/search/domain-file.js");
  return parseDomain(file, await readText(file));
}

export async function makeFolder(folder: string): Promise<void> {
  try {
    await mkdir(folder, { recursive: true });
    await access(folder, constants.W_OK);
  } catch (error) {
    throw fileError("write to", folder, error);
  }
}

/** Another search may have left a different finding of the same name, and then this one is numbered. */
export async function saveFinding(
  finding: Finding,
  spec: BenchSpec,
  { out, force }: { out?: string; force?: boolean },
): Promise<SearchOutput["findings"][0]> {
  const sentence = describeFinding(finding);
  if (out === undefined) return { sentence, ...finding, file: null, command: null };
  for (let copy = 1; ; copy++) {
    const name = copy === 1 ? finding.name : `${finding.name}-${copy}`;
    const scenario = { ...finding.scenario, name };
    const [file, text] = [join(out, `${name}.json`), `${toJson(scenario)}\n`];
    const isFree = force || [text, ""].includes(await startOf(file).catch(() => ""));
    if (!isFree) continue;
    const output = await Output.claim(
      file,
      { name: "finding", isOne: (old) => old === text },
      force,
    );
    await output.replace(text);
    const command = commandsFor().trace(spec, file, finding.seed);
    return { sentence, ...finding, name, scenario, file, command };
  }
}
