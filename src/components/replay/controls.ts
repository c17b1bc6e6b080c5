import * as Inputs from "@observablehq/inputs";
import { html } from "htl";
import { namedScenarios } from "../../lib/protocols/catalogue.js";
import { MAX_SEED } from "../../lib/sim/random.js";
import { arbiterNames, type ArbiterSource } from "../arbiters.js";
import { parameter, setParameters } from "../links.js";
import { DEFAULTS, setScenarioFile } from "./address.js";

const NONE = "none";
const MAX_FILE_BYTES = 200_000;

/** Inputs that write the page's address, and then raise one "input" event. */
export function replayControls(own: ArbiterSource | null): HTMLElement {
  const form = html<Inputs.Input<true>>`<div class="columns"></div>`;
  form.value = true;

  function change(values: Parameters<typeof setParameters>[0]): void {
    setParameters({ ...values, cycle: undefined });
    form.dispatchEvent(new Event("input"));
  }

  function choice(name: string, label: string, names: string[], fallback: string): HTMLElement {
    const value = parameter(name) ?? fallback;
    const input = Inputs.select(new Set([...names, value]), { label, value });
    input.oninput = (event) => {
      event.stopPropagation();
      if (name === "scenario" && input.value !== parameter(name)) setScenarioFile(undefined);
      change({ [name]: input.value === NONE ? undefined : input.value });
    };
    return input;
  }

  const scenarios = (): HTMLElement =>
    choice(
      "scenario",
      "Scenario",
      namedScenarios().map(({ name }) => name),
      DEFAULTS.scenario,
    );

  const seed = Inputs.number([0, MAX_SEED], {
    label: "Seed",
    step: 1,
    value: Number(parameter("seed") ?? DEFAULTS.seed) || 0,
  });
  seed.oninput = (event) => {
    event.stopPropagation();
    change({ seed: seed.value });
  };

  const picker = html<HTMLInputElement>`<input type="file" accept=".json">`;
  picker.oninput = async (event) => {
    event.stopPropagation();
    const file = picker.files?.[0];
    if (!file) return;
    picker.setCustomValidity(
      file.size > MAX_FILE_BYTES ? "A scenario file may have up to 200 kB." : "",
    );
    if (!picker.reportValidity()) return;
    setScenarioFile(await file.text());
    change({ scenario: file.name });
    form.firstChild?.replaceWith(scenarios());
    // The same file can then be chosen again after an edit.
    picker.value = "";
  };

  form.append(
    scenarios(),
    seed,
    choice("arbiter", "Arbiter", arbiterNames(own), DEFAULTS.arbiter),
    choice("versus", "Overlay", [NONE, ...arbiterNames(own)], NONE),
    html`<label class="bar small">Or a scenario file of your own ${picker}</label>`,
  );
  return form;
}
