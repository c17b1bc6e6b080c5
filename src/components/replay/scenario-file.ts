// A reader's own scenario. It travels in the fragment, which has room for it and goes to no server.
import { html } from "htl";
import type { Scenario } from "../../lib/sim/scenario.js";
import { setParameters } from "../address.js";

const MAX_FILE_BYTES = 200_000;

export const scenarioFileInUrl = (): string | null =>
  new URLSearchParams(location.hash.slice(1)).get("file");

export function setScenarioFile(text: string | undefined): void {
  const url = new URL(location.href);
  url.hash = text === undefined ? "" : String(new URLSearchParams({ file: text }));
  history.replaceState(null, "", url);
}

export async function scenarioInFile(name: string, text: string): Promise<Scenario> {
  const { parseScenario } = await import("../../lib/files/scenario-file.js");
  return { ...parseScenario(name, text), words: ["--scenario", name] };
}

/** Puts the chosen file in the address, and then calls `opened`. */
export function scenarioPicker(opened: () => void): HTMLElement {
  const picker = html<HTMLInputElement>`<input type="file" accept=".json">`;
  const fault = html`<div class="invalid" role="alert"></div>`;
  picker.oninput = async (event) => {
    event.stopPropagation();
    const file = picker.files?.[0];
    if (!file) return;
    const fits = file.size <= MAX_FILE_BYTES;
    fault.textContent = fits ? "" : `Not opened: ${file.name} has more than 200 kB.`;
    if (fits) {
      setScenarioFile(await file.text());
      setParameters({ scenario: file.name });
      opened();
    }
    // The same file can then be chosen again after an edit.
    picker.value = "";
  };
  return html`<div class="choice"><label><span>Your own file</span>${picker}</label>${fault}</div>`;
}
