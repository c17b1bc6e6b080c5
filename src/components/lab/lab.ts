import { html } from "htl";
import { benchFor, presetFor, type BenchSpec, type Settings } from "../../lib/evaluate/bench.js";
import { tallyGrid } from "../../lib/evaluate/grid.js";
import { TABLES } from "../../lib/protocols/catalogue.js";
import { count, verdictOf } from "../../lib/report/format.js";
import { PRESET_NAMES, type Preset } from "../../lib/sim/sensors/settings.js";
import type { Version } from "../../lib/studies/provenance.js";
import { missedRows } from "../../lib/studies/standing.js";
import { parameter, setParameters, settingsInUrl, settingsText } from "../address.js";
import { factoryNamed, type ArbiterSource } from "../arbiters.js";
import { menu, radios } from "../choices.js";
import { message, passMark } from "../elements.js";
import { describeChanges } from "../setting-words.js";
import { browserWorkers } from "../workers/pool.js";
import { labResult } from "./result.js";
import { sliders } from "./sliders.js";

const SEED = 1;
const TRIALS = [100, 1000, 10_000].map((trials) => [String(trials), count(trials)] as const);

/** Sliders beside the table that they rerun. The workers end when `closed` settles. */
export async function lab(
  own: ArbiterSource | null,
  version: Version,
  closed: Promise<void>,
): Promise<HTMLElement> {
  const notice = html`<div></div>`;
  let settings = await settingsInUrl().catch((error: unknown): Settings => {
    notice.append(message(error), html`<p class="small">The lab shows the defaults instead.</p>`);
    return {};
  });
  // A link with settings that names no arbiter means guardian, whatever else the site has.
  const first = own?.code && parameter("settings") === undefined ? own.name : "guardian";
  const arbiter = radios("arbiter", "Arbiter", ["guardian", own?.name ?? []].flat(), first);
  const suite = radios("suite", "Table", Object.keys(TABLES) as (keyof typeof TABLES)[]);
  const sensors = menu<Preset | "">("sensors", "Sensors", [
    ["", "the table's own"],
    ...PRESET_NAMES,
  ]);
  const trials = menu("trials", "Trials", TRIALS, { fallback: "1000" });
  const form = html`<div></div>`;
  const verdict = html`<div class="verdict" tabindex="0" aria-live="polite"></div>`;
  const progress = html<HTMLProgressElement>`<progress value="0" aria-label="Progress"></progress>`;
  const result = html`<div></div>`;
  const nextJob = browserWorkers(own, closed);

  const spec = (): BenchSpec => ({
    name: arbiter.value,
    settings,
    preset: sensors.value || undefined,
  });
  const preset = (): Preset => presetFor(spec(), TABLES[suite.value].scenarios[0]);

  async function rerun(): Promise<void> {
    const { pool, signal } = nextJob((runs) => (progress.value += runs));
    const [bench, chosen] = [spec(), TABLES[suite.value]];
    const provenance = { ...version, seed: SEED, trials: Number(trials.value), sensors: preset() };
    Object.assign(progress, { value: 0, max: chosen.scenarios.length * provenance.trials });
    result.className = "superseded";
    result.inert = true;
    verdict.textContent = "Running…";
    try {
      const factory = await factoryNamed(bench.name, own);
      // Checked here too, so that a senseless pair of settings is refused at once.
      benchFor(factory, bench.settings);
      const table = (await tallyGrid(pool, [bench], chosen, provenance))[0].judge();
      signal.throwIfAborted();
      const changes = describeChanges(bench.settings, factory.parameters ?? {});
      const missed = missedRows(table)
        .map(({ title }) => title)
        .join("; ");
      verdict.replaceChildren(
        html`<b>${passMark(table.passed, "")}${bench.name}, ${provenance.sensors} sensors.</b> ${verdictOf(table)} <span class="small">${changes} ${missed && `Missed: ${missed}.`}</span>`,
      );
      result.replaceChildren(labResult(table, suite.value, bench, provenance));
    } catch (error) {
      if (signal.aborted) return;
      verdict.replaceChildren(message(error));
      result.replaceChildren();
    }
    result.className = "";
    result.inert = false;
  }

  function change(changed: Settings): void {
    settings = changed;
    notice.replaceChildren();
    setParameters({ arbiter: arbiter.value, settings: settingsText(settings) });
    void rerun();
  }

  async function drawSliders(): Promise<void> {
    // An arbiter that cannot be loaded has no sliders, and the verdict says why.
    const factory = await factoryNamed(arbiter.value, own).catch(() => undefined);
    const options = { parameters: factory?.parameters ?? {}, preset: preset(), onchange: change };
    form.replaceChildren(sliders(settings, options));
  }

  function restart(from: Settings): void {
    change(from);
    void drawSliders();
  }

  arbiter.oninput = () => restart({ ...settings, arbiter: {} });
  suite.oninput = sensors.oninput = () => restart(settings);
  trials.oninput = () => void rerun();
  await drawSliders();
  void rerun();
  return html`<div>${notice}
    <div class="choices">${own && arbiter}${suite}${sensors}${trials}</div>
    <div class="lab-head">${verdict}${progress}</div>
    <div class="lab"><div><button onclick=${() => restart({})}>Back to the defaults</button>${form}</div>${result}</div>
  </div>`;
}
