import { html } from "htl";
import { namedScenarios } from "../../lib/protocols/catalogue.js";
import { FAULT_NAMES } from "../../lib/sim/faults/fault.js";
import { MAX_SEED } from "../../lib/sim/random.js";
import { PRESET_NAMES } from "../../lib/sim/sensors/settings.js";
import { parameter, setParameters } from "../address.js";
import { arbiterNames, type ArbiterSource } from "../arbiters.js";
import { menu, numberBox, type Input, type Options } from "../choices.js";
import { keepingFocus } from "../focus.js";
import { scenarioFileInUrl, scenarioPicker, setScenarioFile } from "./scenario-file.js";
import { DEFAULTS } from "./state.js";

const GROUPS: Partial<Record<string, string>> = { road: "Road families", control: "Control cells" };

/** What the address names stays on offer, be it a file or a mistake that the run then explains. */
function offer(name: string, options: Options<string>): Options<string> {
  return [...options, ...[parameter(name) ?? []].flat()];
}

function scenarioMenu(): HTMLElement {
  const names = namedScenarios().map(({ name }) => name);
  const groupOf = (name: string): string => {
    if (!names.includes(name)) return "From the link";
    const [suite, cell] = name.split("/");
    return cell ? (GROUPS[suite] ?? suite) : "Acceptance table";
  };
  const options = offer("scenario", names);
  return menu("scenario", "Scenario", options, { fallback: DEFAULTS.scenario, groupOf });
}

/** Inputs that write the page's address. The value says only that it has changed. */
export function replayControls(own: ArbiterSource | null): Input<true> {
  const form = Object.assign(html`<div class="choices"></div>`, { value: true as const });
  const arbiters = arbiterNames(own);

  function draw(): void {
    const scenario = scenarioMenu();
    // A file's name and its own controls mean nothing once its text is gone.
    scenario.oninput = () => {
      if (scenarioFileInUrl() === null) return;
      setScenarioFile(undefined);
      keepingFocus(form, draw);
    };
    form.replaceChildren(
      scenario,
      numberBox("seed", "Seed", { default: DEFAULTS.seed, min: 0, max: MAX_SEED, integer: true }),
      menu("sensors", "Sensors", offer("sensors", [["", "the scenario's own"], ...PRESET_NAMES])),
      menu("fault", "Add a fault", offer("fault", [["", "none"], ...FAULT_NAMES])),
      menu("arbiter", "Arbiter", offer("arbiter", arbiters)),
      menu("versus", "Overlay", offer("versus", [["", "none"], ...arbiters])),
      scenarioPicker(reopen),
    );
  }

  function reopen(): void {
    keepingFocus(form, draw);
    form.dispatchEvent(new Event("input"));
  }

  form.oninput = () => setParameters({ cycle: undefined });
  // A link to another file may differ only in its fragment, which does not load the page again.
  onhashchange = reopen;
  draw();
  return form;
}
