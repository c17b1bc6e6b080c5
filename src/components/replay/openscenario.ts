// OpenSCENARIO on the replay page. The page remembers every file that it was given, and the address
// holds those that the open scenario uses.
import { html } from "htl";
import { InputError } from "../../lib/input-error.js";
import { holdsCatalog, isOpenScenarioFile } from "../../lib/openscenario/file-name.js";
import { LooseFiles } from "../../lib/openscenario/loose-files.js";
import type { Choices } from "../../lib/openscenario/open.js";
import type { Scenario } from "../../lib/sim/scenarios/scenario.js";
import type { Dropped } from "../dropped-files.js";

const MAX_FILES = 2000;
const MAX_DROPPED_BYTES = 32_000_000;
const MAX_LINK_CHARACTERS = 400_000;

/** A scenario among the files, and how to play it. */
export interface Selection extends Choices {
  name: string;
}

const texts = new Map<string, string>();
let selection: Selection | undefined;

const scenariosIn = (paths: Iterable<string>): string[] =>
  [...paths]
    .filter((path) => isOpenScenarioFile(path) && !holdsCatalog(texts.get(path) ?? ""))
    .sort();

/** Adds to the files given before, and selects the likeliest scenario. */
export async function takeFiles(all: readonly Dropped[]): Promise<Selection> {
  const dropped = all.filter(({ path }) => /\.(xosc|xodr)$/i.test(path));
  const bytes = dropped.reduce((sum, { file }) => sum + file.size, 0);
  if (dropped.length === 0) throw new InputError("there is no .json, .xosc or .xodr file");
  if (dropped.length > MAX_FILES || bytes > MAX_DROPPED_BYTES) {
    throw new InputError(`there are over ${MAX_FILES} files, or 32 MB`);
  }
  for (const { path, file } of dropped) texts.set(path, await file.text());
  const scenarios = scenariosIn(dropped.map(({ path }) => path));
  const name =
    scenarios.find((path) => /[<:]Storyboard\b/.test(texts.get(path) ?? "")) ?? scenarios.at(0);
  if (name !== undefined && name !== selection?.name) selection = { name };
  if (!selection) throw new InputError("these are catalogs and roads; add the scenario");
  return selection;
}

async function open({ name, ...choices }: Selection, files: LooseFiles): Promise<Scenario> {
  const { OpenScenario } = await import("../../lib/openscenario/open.js");
  return new OpenScenario(name, files, choices).scenario();
}

/** The text for the address. Throws if the selection cannot be played. */
export async function packed(chosen: Selection): Promise<string> {
  const files = new LooseFiles(texts);
  await open(chosen, files);
  const text = JSON.stringify({ files: [...files.used], set: chosen.set, ego: chosen.ego });
  if (text.length <= MAX_LINK_CHARACTERS) return text;
  throw new InputError("its files come to more than the 400 kB that a link can hold");
}

function unpacked(name: string, text: string): { files: Map<string, string>; chosen: Selection } {
  try {
    const {
      files,
      set = [],
      ego,
    } = JSON.parse(text) as { files: unknown[][]; set?: unknown[]; ego?: string };
    return {
      files: new Map(files.map(([path, content]) => [String(path), String(content)])),
      chosen: { name, set: set.map(String), ego: typeof ego === "string" ? ego : undefined },
    };
  } catch {
    throw new InputError(`the link's copy of ${name} is cut short or broken`);
  }
}

export function openScenarioInLink(name: string, text: string): Promise<Scenario> {
  const { files, chosen } = unpacked(name, text);
  return open(chosen, new LooseFiles(files));
}

/** Goes on from what the address holds: a scenario's name and text, or none. */
export function resume(name: string | undefined, text: string | null): void {
  selection = undefined;
  if (name === undefined || text === null || !isOpenScenarioFile(name)) return;
  try {
    const { files, chosen } = unpacked(name, text);
    for (const [path, content] of files) texts.set(path, content);
    selection = chosen;
  } catch {
    // The run says what is wrong with the link.
  }
}

/** A menu cuts off the end of a long path, which is the part that tells files apart. */
const nameFirst = (path: string): string => path.replace(/^(.*)\/(.*)$/, "$2, in $1");

/** Inputs for the scenario, its parameters and its car. There are none until one is selected. */
export function selectionInputs(select: (chosen: Selection) => void): HTMLElement[] {
  if (!selection) return [];
  const { name, set = [], ego = "" } = selection;
  const names = scenariosIn(texts.keys());
  const menu = html<HTMLSelectElement>`<select>${names.map((one) => html`<option value=${one} selected=${one === name}>${nameFirst(one)}`)}</select>`;
  const parameters = html<HTMLInputElement>`<input type="text" placeholder="NAME=VALUE, NAME=VALUE" value=${set.join(", ")}>`;
  const car = html<HTMLInputElement>`<input type="text" placeholder="Ego" value=${ego}>`;
  menu.onchange = () => select((selection = { name: menu.value }));
  parameters.onchange = car.onchange = () => {
    const assignments = parameters.value
      .split(/[,;\s](?=\s*\w+\s*=)/)
      .map((one) => one.replace(/[,;]$/, "").trim());
    select(
      (selection = { name, set: assignments.filter(Boolean), ego: car.value.trim() || undefined }),
    );
  };
  const inputs = {
    ...(names.length > 1 && { "File to play": menu }),
    Parameters: parameters,
    "Car under test": car,
  };
  return Object.entries(inputs).map(([label, input]) => {
    // The run changes only once the address has.
    input.oninput = (event) => event.stopPropagation();
    return html`<div class="choice"><label><span>${label}</span>${input}</label></div>`;
  });
}
