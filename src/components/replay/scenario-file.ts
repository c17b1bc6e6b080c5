// A reader's own scenario. It travels in the fragment, which has room for it and goes to no server.
import { html } from "htl";
import { InputError, messageOf } from "../../lib/input-error.js";
import { isOpenScenarioFile } from "../../lib/openscenario/file-name.js";
import type { Scenario } from "../../lib/sim/scenarios/scenario.js";
import { parameter, setParameters } from "../address.js";
import { inTurn, onFiles, type Dropped } from "../dropped-files.js";
import { keepingFocus } from "../focus.js";
import {
  openScenarioInLink,
  packed,
  resume,
  selectionInputs,
  takeFiles,
  type Selection,
} from "./openscenario.js";

const MAX_FILE_BYTES = 200_000;

export const scenarioFileInUrl = (): string | null =>
  new URLSearchParams(location.hash.slice(1)).get("file");

export function setScenarioFile(text: string | undefined): void {
  const url = new URL(location.href);
  url.hash = text === undefined ? "" : String(new URLSearchParams({ file: text }));
  history.replaceState(null, "", url);
}

export async function scenarioInFile(name: string, text: string): Promise<Scenario> {
  if (isOpenScenarioFile(name)) return openScenarioInLink(name, text);
  const { parseScenario } = await import("../../lib/files/scenario-file.js");
  return { ...parseScenario(name, text), words: ["--scenario", name] };
}

async function jsonIn({ file }: Dropped): Promise<[name: string, text: string]> {
  if (file.size > MAX_FILE_BYTES) throw new InputError(`${file.name} has more than 200 kB`);
  return [file.name, await file.text()];
}

const openScenarioIn = async (chosen: Selection): ReturnType<typeof jsonIn> => [
  chosen.name,
  await packed(chosen),
];

/** Puts what is chosen, or dropped anywhere on the page, in the address, and then calls `opened`. */
export function scenarioPicker(opened: () => void): HTMLElement {
  const picker = html<HTMLInputElement>`<input type="file" accept=".json,.xosc,.xodr" multiple>`;
  const folderPicker = html<HTMLInputElement>`<input type="file" webkitdirectory>`;
  const fault = html`<div class="invalid" role="alert"></div>`;
  const own = html`<div class="choice"><label><span>Your own files</span>${picker}</label>${fault}</div>`;
  const folder = html`<div class="choice"><label><span>Or a folder</span><button onclick=${() => folderPicker.click()}>Choose it, or drop it here</button></label></div>`;
  const all = html`<div style="display: contents"></div>`;

  function draw(): void {
    all.replaceChildren(
      own,
      folder,
      ...selectionInputs((chosen) => inTurn(() => show(openScenarioIn(chosen)))),
    );
  }

  async function show(reading: ReturnType<typeof jsonIn>): Promise<void> {
    try {
      const [name, text] = await reading;
      setScenarioFile(text);
      setParameters({ scenario: name });
      opened();
    } catch (error) {
      const cause = messageOf(error);
      const boxes = /--set|--ego/.test(cause)
        ? " Here, Parameters stands for --set, and Car under test for --ego."
        : "";
      fault.textContent = `Not opened, so the run shown is still the one before: ${cause}.${boxes}`;
      keepingFocus(all, draw);
    }
  }

  async function take(files: Dropped[]): Promise<void> {
    if (files.length === 0) return;
    const isJson = files.length === 1 && /\.json$/i.test(files[0].path);
    await show(isJson ? jsonIn(files[0]) : takeFiles(files).then(openScenarioIn));
  }

  onFiles([picker, folderPicker], take);
  resume(parameter("scenario"), scenarioFileInUrl());
  draw();
  return all;
}
