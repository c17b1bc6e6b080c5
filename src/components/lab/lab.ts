import * as Inputs from "@observablehq/inputs";
import { html } from "htl";
import { guardianWith } from "../../lib/arbiters/built-in.js";
import { benchFor } from "../../lib/evaluate/bench.js";
import { scoreGrid } from "../../lib/evaluate/grid.js";
import { acceptanceSuite } from "../../lib/evaluate/rows.js";
import { caveatFor } from "../../lib/report/heading.js";
import { PREVIEW_LABEL } from "../../lib/evaluate/scope.js";
import type { AcceptanceTable } from "../../lib/evaluate/scorecard.js";
import { toJson } from "../../lib/files/json.js";
import type { Settings } from "../../lib/evaluate/bench.js";
import { count, fixed, verdictOf } from "../../lib/report/format.js";
import { acceptanceTable } from "../acceptance-table.js";
import { downloadButton, message } from "../elements.js";
import { setParameters, settingsInUrl, settingsText } from "../address.js";
import { browserPool } from "./pool.js";
import { sliders } from "./sliders.js";

const TRIAL_CHOICES = [100, 1000, 10_000];

function resultOf(
  table: AcceptanceTable,
  settings: Settings,
  trials: number,
  tookS: number,
): HTMLElement {
  const asJson = (): string =>
    toJson({ label: PREVIEW_LABEL, settings, seed: 1, trials, ...table });
  return html`<div>
    <p class="answer verdict">${verdictOf(table)} ${caveatFor(settings)}</p>
    ${acceptanceTable(table, { settings }, { origins: false })}
    <div class="bar small">
      ${downloadButton("Download the results (JSON)", "results.json", asJson)}
      <span class="took">Seeds 1 to ${count(trials)} of each scenario, in ${fixed(tookS, 1, "s")}.</span>
    </div>
  </div>`;
}

/** Sliders beside the acceptance table that they rerun. The workers end when `closed` settles. */
export async function lab(closed: Promise<void>): Promise<HTMLElement> {
  const notice = html`<div></div>`;
  const form = sliders(
    await settingsInUrl().catch((error: unknown) => {
      notice.append(message(error), html`<p class="small">The lab shows the defaults instead.</p>`);
      return {};
    }),
  );
  const trials = Inputs.select(TRIAL_CHOICES, {
    label: "Trials a scenario",
    value: 1000,
    format: count,
    width: 90,
  });
  const progress = html<HTMLProgressElement>`<progress value="0" aria-label="Progress"></progress>`;
  const result = html`<div aria-live="polite"></div>`;
  const pool = browserPool();
  let job = new AbortController();
  void closed.then(() => pool.close());

  async function rerun(): Promise<void> {
    job.abort();
    const { signal } = (job = new AbortController());
    const settings = form.value;
    const startMs = performance.now();
    result.className = "superseded";
    progress.value = 0;
    try {
      // Checked here, where a bad pair of settings can be told from a failed worker.
      benchFor(guardianWith(), settings);
      const suite = acceptanceSuite();
      progress.max = suite.scenarios.length * trials.value;
      const sampling = { seed: 1, trials: trials.value };
      const [scorecard] = await scoreGrid(
        pool,
        [{ name: "guardian", settings }],
        suite,
        sampling,
        ([runs]) => {
          signal.throwIfAborted();
          progress.value += runs.length;
        },
      );
      const table = scorecard.judge();
      result.replaceChildren(
        resultOf(table, settings, trials.value, (performance.now() - startMs) / 1000),
      );
      setParameters({ settings: settingsText(settings) });
    } catch (error) {
      if (signal.aborted) return;
      result.replaceChildren(message(error));
    }
    result.className = "";
  }

  form.oninput = trials.oninput = () => {
    notice.replaceChildren();
    void rerun();
  };
  void rerun();
  const file = (): string => `${settingsText(form.value, 2) ?? '{ "version": 1 }'}\n`;
  return html`<div>${notice}<div class="lab">${form}<div>
    <div class="bar">${progress}${downloadButton("Download the settings", "settings.json", file)}${trials}</div>
    ${result}
  </div></div></div>`;
}
