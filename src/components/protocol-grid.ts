import { groups, sort } from "d3";
import { html } from "htl";
import type { CellResult } from "../lib/protocols/protocol-result.js";
import { scenarioOf, type Cell, type Protocol } from "../lib/protocols/protocol.js";
import { describeWhyFailed } from "../lib/report/causes.js";
import { count, fixed, formatInterval, plural, sentenceList } from "../lib/report/format.js";
import {
  describeAllowances,
  describeAlsoSeen,
  describeNoContact,
} from "../lib/report/protocol-report.js";
import { RUN_PHRASES } from "../lib/report/run-phrases.js";
import {
  cellStanding,
  describeCellOutcome,
  protocolStanding,
  worstCellOf,
  type SampledProtocol,
} from "../lib/studies/protocols.js";
import { standingOf } from "../lib/studies/standing.js";
import { figures, mark, SIGNS, table, withNote } from "./elements.js";
import { replayLink, type Whose } from "./links.js";

/** What a square can show beside its verdict, with the digits that a replay gives it. */
export const SHOWN = {
  impact: {
    title: "worst impact speed (km/h)",
    of: ({ contacts, worstImpactKph }) => (contacts > 0 ? fixed(worstImpactKph, 1) : ""),
  },
  margin: {
    title: "least margin (s)",
    of: ({ leastMarginS }) => (leastMarginS === null ? "" : fixed(leastMarginS, 2)),
  },
  gap: {
    title: "least gap (m)",
    of: ({ leastGapM }) => (leastGapM === Infinity ? "" : fixed(leastGapM, 2)),
  },
} satisfies Record<string, { title: string; of: (cell: CellResult) => string }>;

type Shown = keyof typeof SHOWN;

/** A failed cell opens a run that fails, and any other the run behind its figure. */
function cellLink(cell: CellResult, whose: Whose, shown: Shown, text: unknown): HTMLElement {
  const { scenario, passed, contacts, worstSeed, failingSeeds, leastMarginSeed } = cell;
  const { contact, fails, leastGap, margin, noGap } = RUN_PHRASES;
  const link = (seed: number, ...claims: string[]): HTMLElement =>
    replayLink({ ...whose, scenario, seed }, text, claims);
  if (!passed && !failingSeeds.includes(worstSeed)) return link(failingSeeds[0], fails);
  if (passed && shown === "margin" && leastMarginSeed !== null) {
    return link(leastMarginSeed, `${margin} ${SHOWN.margin.of(cell)} s`);
  }
  if (contacts > 0) {
    return link(worstSeed, `${contact} ${SHOWN.impact.of(cell)} km/h`, ...(passed ? [] : [fails]));
  }
  const gap = SHOWN.gap.of(cell);
  return link(worstSeed, !passed ? fails : gap ? `${leastGap} ${gap} m` : noGap);
}

/** Names the worst cell of these protocols, and opens it. */
export function worstCellLine(results: readonly SampledProtocol[]): HTMLElement {
  const cell = worstCellOf(results.flatMap(({ cells }) => cells));
  const result = results.find(({ cells }) => cells.includes(cell)) as SampledProtocol;
  const name = cellLink(cell, result, "impact", `${cell.test}, ${cell.cell}`);
  return html`<span>The worst cell is ${name}${results.length > 1 ? ` in ${result.protocol}` : ""}: ${describeCellOutcome(cell)}.</span>`;
}

/** A cell's conditions, for a reader who does not have the protocol. */
function describeConditions({ speedKph, lead, driver, label }: Cell): string {
  if ("egoSpeedMps" in lead) return label;
  const ahead =
    "decelMps2" in lead
      ? `lead ${+lead.gapM.toFixed(1)} m ahead brakes at ${+lead.decelMps2.toFixed(1)} m/s²`
      : lead.speedKph > 0 && `lead at ${lead.speedKph} km/h`;
  return [`${speedKph} km/h`, ahead, driver && "driver brakes too"].filter(Boolean).join(", ");
}

function sidewaysHeading(sideways: Cell["sideways"]): unknown {
  if (!sideways) return "Lead centred";
  const { lateralM, label } = sideways;
  const place =
    lateralM === 0
      ? "centred"
      : `${fixed(Math.abs(lateralM), 2, "m")} ${lateralM > 0 ? "left" : "right"}`;
  return withNote(place, label);
}

function square(cell: CellResult | undefined, whose: Whose, shown: Shown): HTMLElement {
  if (!cell) return html`<span class="cell none">n/a</span>`;
  const { contacts, colour } = cell;
  const standing = cellStanding(cell);
  const hit = contacts > 0;
  const text = [SIGNS[standing], hit && "hit", SHOWN[shown].of(cell)].filter(Boolean).join(" ");
  // The protocol's green means only "no contact", and must not cover a failure or a doubt.
  const plain = {
    met: hit ? "touched" : "pass",
    unsure: hit ? "touched" : "doubt",
    missed: "fail",
  }[standing];
  return Object.assign(cellLink(cell, whose, shown, text), {
    className: `cell ${colour && (hit || standing === "met") ? colour : plain}`,
    ariaLabel: `${cell.test}, ${cell.cell}: ${text}`,
  });
}

/** A grid for each of the protocol's tests: speed down it, and the lead's sideways position across. */
export function protocolGrids(
  protocol: Protocol,
  result: SampledProtocol,
  shown: Shown,
): HTMLElement {
  const results = new Map(result.cells.map((cell) => [cell.scenario, cell]));
  const fromLeft = (cells: Cell[]): Cell[] =>
    sort(cells, ({ sideways }) => -(sideways?.lateralM ?? 0));
  const grids = groups(
    protocol.cells,
    ({ test }) => test,
    ({ label }) => label,
  ).map(([test, speeds]) => {
    const first = fromLeft(speeds[0][1]);
    const header = first[0].sideways
      ? first.map(({ sideways }) => sidewaysHeading(sideways))
      : ["Result"];
    const rows = speeds.map(([, cells]) => [
      describeConditions(cells[0]),
      ...fromLeft(cells).map((cell) => {
        const own = results.get(scenarioOf(protocol, cell).name);
        const made = square(own, result, shown);
        if (!protocol.isOfPeople || !own || own.passed) return made;
        return withNote(made, `${own.failures} of ${own.trials} · ${describeWhyFailed(own)}`);
      }),
    ]);
    const reach = result.tests?.find((one) => one.test === test);
    const note = reach && html`<span class="small">No contact: ${describeNoContact(reach)}</span>`;
    return html`<div><h3>${test}</h3>${note}${table(["Own speed", ...header], rows, "grid")}</div>`;
  });
  return html`<div class="protocol">${grids}</div>`;
}

export function cellFigures(result: SampledProtocol): HTMLElement {
  return figures(
    [
      "Cell",
      "Result",
      withNote("Contacts", "95% interval"),
      "Worst impact",
      "Least gap",
      "Least margin",
      "Median TTC at the warning",
      "Sensors",
      "Why it fails",
      "Also seen, in runs",
    ],
    () =>
      result.cells.map((cell) => [
        cellLink(cell, result, "impact", `${cell.test}: ${cell.cell}`),
        mark(cellStanding(cell), `${count(cell.failures)} of ${count(cell.trials)} fail`),
        withNote(
          `${count(cell.contacts)} of ${count(cell.trials)}`,
          formatInterval(cell.contactInterval, "share"),
        ),
        fixed(cell.worstImpactKph, 1, "km/h"),
        fixed(cell.leastGapM, 2, "m"),
        fixed(cell.leastMarginS, 2, "s"),
        fixed(cell.medianWarnTtcS, 2, "s"),
        cell.sensors,
        describeWhyFailed(cell),
        describeAlsoSeen(cell),
      ]),
  );
}

function standing(result: SampledProtocol): HTMLElement {
  const { cells, notApplicable, rows, trials } = result;
  const failing = cells.filter(({ passed }) => !passed).length;
  const verdict = protocolStanding(result);
  const ours = rows
    .filter((row) => row.kind === "guard" && verdict !== "met" && standingOf([row]) === verdict)
    .map(({ id }) => id.replace(/.*\//, "").replaceAll("-", " "));
  const notes = [
    `${failing} of ${cells.length} cells have a failure, in ${plural(trials, "run")} each`,
    ...describeAllowances(result).map((sentence) => sentence.toLowerCase()),
    ours.length > 0 &&
      `our check of ${sentenceList(ours)} is ${verdict === "missed" ? "missed" : "unconfirmed"}`,
    notApplicable.length > 0 && `${notApplicable.length} not applicable`,
  ];
  const words = {
    met: result.partial ? "passes in part" : "passes",
    unsure: "too close to call",
    missed: "fails",
  };
  return withNote(mark(verdict, words[verdict]), notes.filter(Boolean).join("; "));
}

/** Every arbiter against every protocol. */
export function standings(results: readonly SampledProtocol[]): HTMLElement {
  const benches = groups(results, ({ arbiter, preset }) =>
    preset ? `${arbiter}, ${preset} sensors` : arbiter,
  );
  return table(
    ["Arbiter", ...benches[0][1].map(({ protocol }) => protocol)],
    benches.map(([name, own]) => [name, ...own.map(standing)]),
  );
}
