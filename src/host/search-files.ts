import { access, constants, mkdir } from "node:fs/promises";
import { join } from "node:path";
import type { BenchSpec } from "../lib/evaluate/bench.js";
import { toJson } from "../lib/files/json.js";
import { describeFinding, type SearchOutput } from "../lib/report/search-report.js";
import type { Domain } from "../lib/search/domain.js";
import type { Finding } from "../lib/search/finding.js";
import { fileError, readText } from "./files.js";
import { replaceFile } from "./outputs.js";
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

export async function saveFinding(
  finding: Finding,
  spec: BenchSpec,
  folder: string | undefined,
): Promise<SearchOutput["findings"][0]> {
  const told = { sentence: describeFinding(finding), ...finding };
  if (folder === undefined) return { ...told, file: null, command: null };
  const file = join(folder, `${finding.name}.json`);
  await replaceFile(file, `${toJson(finding.scenario)}\n`);
  return { ...told, file, command: commandsFor().trace(spec, file, finding.seed) };
}
