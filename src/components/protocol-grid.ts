import { groups, sort } from "d3";
import { html } from "htl";
import type { CellResult, ProtocolResult } from "../lib/protocols/protocol-result.js";
import { scenarioOf, type Cell, type Protocol } from "../lib/protocols/protocol.js";
import { count, fixed, formatInterval, percent } from "../lib/report/format.js";
import { describeAlsoSeen, describeOutcome } from "../lib/report/protocol-report.js";
import { figures, passMark, table, withNote } from "./elements.js";
import { replayLink, replayUrl, type Whose } from "./links.js";

export type Result = ProtocolResult & Whose & { protocol: string };

/** What a square can show beside its verdict. */
export const SHOWN = {
  impact: {
    title: "worst impact speed (km/h)",
    of: ({ contacts, worstImpactKph }) => (contacts > 0 ? String(Math.ceil(worstImpactKph)) : ""),
  },
  margin: {
    title: "least margin (s)",
    of: ({ leastMarginS }) => (leastMarginS === null ? "" : fixed(leastMarginS, 2)),
  },
  gap: {
    title: "least gap (m)",
    of: ({ leastGapM }) => (leastGapM === Infinity ? "" : fixed(leastGapM, 1)),
  },
} satisfies Record<string, { title: string; of: (cell: CellResult) => string }>;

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

function square(
  cell: CellResult | undefined,
  whose: Whose,
  shown: keyof typeof SHOWN,
): HTMLElement {
  if (!cell) return html`<span class="cell none">n/a</span>`;
  const { passed, contacts, colour, scenario, worstSeed: seed } = cell;
  const hit = contacts > 0;
  const text = [passed ? "✓" : "✗", hit && "hit", SHOWN[shown].of(cell)].filter(Boolean).join(" ");
  // The protocol's green means only "no contact", and must not cover a failure of another kind.
  const tone = colour && (hit || passed) ? colour : !passed ? "fail" : hit ? "touched" : "pass";
  return html`<a class="cell ${tone}" href=${replayUrl({ ...whose, scenario, seed })} aria-label="${cell.test}, ${cell.cell}: ${text}">${text}</a>`;
}

/** A grid for each of the protocol's tests: speed down it, and the lead's sideways position across. */
export function protocolGrids(
  protocol: Protocol,
  result: Result,
  shown: keyof typeof SHOWN,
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
      ...fromLeft(cells).map((cell) =>
        square(results.get(scenarioOf(protocol, cell).name), result, shown),
      ),
    ]);
    return html`<div><h3>${test}</h3>${table(["Own speed", ...header], rows)}</div>`;
  });
  return html`<div class="protocol">${grids}</div>`;
}

export function cellFigures(result: Result): HTMLElement {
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
      "Also seen, in runs",
    ],
    () =>
      result.cells.map((cell) => [
        replayLink(
          { ...result, scenario: cell.scenario, seed: cell.worstSeed },
          `${cell.test}: ${cell.cell}`,
        ),
        describeOutcome(cell),
        withNote(
          `${count(cell.contacts)} of ${count(cell.trials)}`,
          formatInterval(cell.contactInterval, "share"),
        ),
        fixed(cell.worstImpactKph, 1, "km/h"),
        fixed(cell.leastGapM, 2, "m"),
        fixed(cell.leastMarginS, 2, "s"),
        fixed(cell.medianWarnTtcS, 2, "s"),
        cell.sensors,
        describeAlsoSeen(cell),
      ]),
  );
}

function standing({ passed, cells, notApplicable, rows }: Result): HTMLElement {
  const overall = rows.find(({ kind }) => kind === "required")?.worst;
  const notes = [
    overall && `${percent(overall.value)} of runs fail`,
    rows.some(({ kind, status }) => kind === "guard" && status === "missed") && "misses our checks",
    notApplicable.length > 0 && `${notApplicable.length} not applicable`,
  ];
  const passing = cells.filter((cell) => cell.passed).length;
  return withNote(
    passMark(passed, `${passing} of ${cells.length}`),
    notes.filter(Boolean).join("; "),
  );
}

/** Every arbiter against every protocol. */
export function standings(results: readonly Result[]): HTMLElement {
  const benches = groups(results, ({ arbiter, preset }) =>
    preset ? `${arbiter}, ${preset} sensors` : arbiter,
  );
  return table(
    ["Cells passed by", ...benches[0][1].map(({ protocol }) => protocol)],
    benches.map(([name, own]) => [name, ...own.map(standing)]),
  );
}
