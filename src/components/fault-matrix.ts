import { groups } from "d3";
import { html } from "htl";
import { tallyInStages, type Stage } from "../lib/evaluate/grid.js";
import { FAULTS_SUITE } from "../lib/evaluate/rows.js";
import { PREVIEW_LABEL } from "../lib/evaluate/scope.js";
import { capitalised, count, percent } from "../lib/report/format.js";
import { RUN_PHRASES } from "../lib/report/run-phrases.js";
import { describeFault } from "../lib/sim/faults/fault.js";
import { FAULT_ENCOUNTERS, FAULT_FAMILIES } from "../lib/sim/scenarios/fault-families.js";
import { faultAnswer, faultCellsOf, type FaultCell } from "../lib/studies/faults.js";
import type { Version } from "../lib/studies/provenance.js";
import { arbiterNames, type ArbiterSource } from "./arbiters.js";
import { menu } from "./choices.js";
import { answer, bullets, message, SIGNS, table, withNote } from "./elements.js";
import { replayLink } from "./links.js";
import {
  commandFor,
  describeProvenance,
  jsonDownload,
  metricsWords,
  reproduce,
} from "./sources.js";
import { browserWorkers } from "./workers/pool.js";

const SEED = 1;
/** The first gives a rough matrix at once. */
const STAGES = [20, 200, 1000];
const TONES = { met: "pass", unsure: "doubt", missed: "fail" };
const WRONG = { "no-contact": "contact", "no-brake": "Brake" };

function square({ family, standing, worst }: FaultCell, arbiter: string): HTMLElement {
  if (!worst) return html`<span class="cell none">n/a</span>`;
  const { failures, runs, failingSeeds } = worst;
  const text = `${standing ? SIGNS[standing] : ""} ${percent(failures / runs)}`.trim();
  const run = { arbiter, scenario: family.name, seed: failingSeeds.at(0) ?? SEED };
  const claim = failures > 0 ? RUN_PHRASES.fails : RUN_PHRASES.failsNothing;
  return Object.assign(replayLink(run, text, [claim]), {
    className: `cell ${standing ? TONES[standing] : "none"}`,
    ariaLabel: `${family.heading}: ${text}`,
  });
}

function grids(cells: readonly FaultCell[], arbiter: string): HTMLElement {
  const channels = groups(
    cells,
    ({ family }) => family.sensor,
    ({ family }) => family.kind,
  );
  return html`<div class="protocol">${channels.map(([input, kinds]) => {
    const header = Object.entries(FAULT_ENCOUNTERS).map(([column, { expect }]) =>
      withNote(capitalised(column), WRONG[expect]),
    );
    const rows = kinds.map(([kind, own]) => [kind, ...own.map((cell) => square(cell, arbiter))]);
    return html`<div><h3>The ${input}</h3>${table(["Fault", ...header], rows, "grid")}</div>`;
  })}</div>`;
}

function result({ trials, tally }: Stage, arbiter: string, version: Version): HTMLElement {
  const cells = faultCellsOf(tally);
  const provenance = { ...version, seed: SEED, trials, sensors: "road" };
  const kinds = [...new Set(FAULT_FAMILIES.map(({ kind }) => kind))];
  return html`<div>
    <p class="small">Each cell gives the share of runs that go wrong, and opens one that does, if any. At most 10% may, or 5% with the channel blind. ${SIGNS.met} holds, ${SIGNS.missed} does not, and ${SIGNS.unsure} needs more runs to tell. The cell with no sign is not judged. ${FAULTS_SUITE.unjudged?.map(({ origin }) => origin)}</p>
    ${grids(cells, arbiter)}
    <details><summary>The faults and the encounters</summary>
      ${bullets(kinds.map((kind) => `${kind}: ${describeFault({ input: "radar", kind }).replace("radar", "channel")}.`))}
      ${bullets(Object.entries(FAULT_ENCOUNTERS).map(([column, { title }]) => `${capitalised(column)}: ${title}.`))}
    </details>
    <p class="small">${describeProvenance(provenance, "cell")}</p>
    ${reproduce(commandFor(version, metricsWords(provenance, "--suite", "faults"), { arbiter }))}
    <div class="bar">${jsonDownload("these cells", "faults", { ...provenance, arbiter }, () => ({ cells: cells.map(({ family, worst, standing }) => ({ scenario: family.name, ...worst, standing })) }))}</div>
  </div>`;
}

/** Every fault against every encounter, for the arbiter chosen. The workers end when `closed` settles. */
export function faultMatrix(
  own: ArbiterSource | null,
  version: Version,
  closed: Promise<void>,
): HTMLElement {
  const arbiter = menu("arbiter", "Arbiter", arbiterNames(own), {
    fallback: own?.code ? own.name : "guardian",
  });
  const trials = menu(
    "trials",
    "Trials",
    STAGES.slice(1).map((each) => [String(each), count(each)] as const),
  );
  const verdict = html`<div aria-live="polite"></div>`;
  const progress = html<HTMLProgressElement>`<progress value="0" aria-label="Progress"></progress>`;
  const matrix = html`<div></div>`;
  const nextJob = browserWorkers(own, closed);

  async function rerun(): Promise<void> {
    const { pool, signal } = nextJob((runs) => (progress.value += runs));
    const [name, wanted] = [arbiter.value, Number(trials.value)];
    const stages = STAGES.filter((stage) => stage <= wanted);
    Object.assign(progress, { value: 0, max: FAULT_FAMILIES.length * wanted });
    progress.ariaBusy = verdict.ariaBusy = matrix.ariaBusy = "true";
    const show = (head: HTMLElement, body: HTMLElement | "" = ""): void => {
      verdict.replaceChildren(head);
      matrix.replaceChildren(body);
      verdict.ariaBusy = matrix.ariaBusy = null;
    };
    try {
      await tallyInStages(
        pool,
        { name, settings: {} },
        FAULTS_SUITE,
        { seed: SEED, stages },
        (stage) => {
          signal.throwIfAborted();
          const sample =
            stage.trials < wanted ? `A rough result, from the first ${stage.trials} of` : "In";
          const conditions = `${sample} ${count(wanted)} runs a cell, with road sensors: a ${PREVIEW_LABEL}`;
          show(
            answer(conditions, faultAnswer(name, faultCellsOf(stage.tally))),
            result(stage, name, version),
          );
          return true;
        },
      );
    } catch (error) {
      if (signal.aborted) return;
      show(message(error));
    }
    progress.ariaBusy = null;
  }

  arbiter.oninput = trials.oninput = () => void rerun();
  void rerun();
  return html`<div>${verdict}<div class="choices">${arbiter}${trials}</div>${progress}${matrix}</div>`;
}
