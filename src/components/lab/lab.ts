import { html } from "htl";
import { benchFor, presetFor, type BenchSpec, type Settings } from "../../lib/evaluate/bench.js";
import { tallyInStages } from "../../lib/evaluate/grid.js";
import { TABLES } from "../../lib/protocols/catalogue.js";
import { count } from "../../lib/report/format.js";
import { PRESET_NAMES, type Preset } from "../../lib/sim/sensors/settings.js";
import type { Version } from "../../lib/studies/provenance.js";
import { parameter, setParameters, settingsInUrl, settingsText } from "../address.js";
import { factoryNamed, type ArbiterSource } from "../arbiters.js";
import { menu, radios } from "../choices.js";
import { message } from "../elements.js";
import { describeChanges } from "../setting-words.js";
import { browserWorkers } from "../workers/pool.js";
import { labAnswer, labResult } from "./result.js";
import { sliders } from "./sliders.js";

const SEED = 1;
/** The first gives a rough table at once, and each of the others refines it. */
const STAGES = [20, 100, 1000, 10_000];
const TRIALS = STAGES.slice(1).map((trials) => [String(trials), count(trials)] as const);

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
    const [bench, name, wanted] = [spec(), suite.value, Number(trials.value)];
    const stages = STAGES.filter((stage) => stage <= wanted);
    Object.assign(progress, { value: 0, max: TABLES[name].scenarios.length * wanted });
    progress.ariaBusy = verdict.ariaBusy = result.ariaBusy = "true";
    const show = (answer: HTMLElement, table: HTMLElement | "" = ""): void => {
      verdict.replaceChildren(answer);
      result.replaceChildren(table);
      verdict.ariaBusy = result.ariaBusy = null;
    };
    try {
      const factory = await factoryNamed(bench.name, own);
      // Checked here too, so that a senseless pair of settings is refused at once.
      benchFor(factory, bench.settings);
      const changes = describeChanges(bench.settings, factory.parameters ?? {});
      await tallyInStages(
        pool,
        bench,
        TABLES[name],
        { seed: SEED, stages },
        ({ trials, tally }) => {
          signal.throwIfAborted();
          const provenance = { ...version, seed: SEED, trials, sensors: preset() };
          const run = { table: tally.judge(), suite: name, spec: bench, provenance };
          show(labAnswer(run, changes, wanted), labResult(run));
          return true;
        },
      );
    } catch (error) {
      if (signal.aborted) return;
      show(message(error));
    }
    progress.ariaBusy = null;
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
    <div class="lab-head">${verdict}${progress}</div>
    <p>Move a slider, and the whole table reruns in your browser: roughly at first, and then in full. With guardian, try a Warn TTC of 4 s, or one sighting to confirm a track.</p>
    <div class="choices">${own && arbiter}${suite}${sensors}${trials}</div>
    <div class="lab"><div><button onclick=${() => restart({})}>Back to the defaults</button>${form}</div>${result}</div>
  </div>`;
}
