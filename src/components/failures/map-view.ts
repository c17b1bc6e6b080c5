import { html } from "htl";
import type { BenchSpec } from "../../lib/evaluate/bench.js";
import { toJson } from "../../lib/files/json.js";
import { fixed } from "../../lib/report/format.js";
import { RUN_PHRASES } from "../../lib/report/run-phrases.js";
import type { Finding } from "../../lib/search/finding.js";
import { describePoint } from "../../lib/search/kinds.js";
import { cellFile, marginMap, type MapCell, type MapOptions } from "../../lib/search/margin-map.js";
import { describeCell, describeMap, markersOf, openingCell } from "../../lib/studies/margins.js";
import type { Version } from "../../lib/studies/provenance.js";
import { parameter, setParameters } from "../address.js";
import { downloadButton, figures, message } from "../elements.js";
import { replayLink } from "../links.js";
import {
  commandFor,
  describeProvenance,
  jsonDownload,
  metricsWords,
  reproduce,
} from "../sources.js";
import type { NextJob } from "../workers/pool.js";
import { axisLabel, mapChart } from "./map-chart.js";
import { keepSlice } from "./map-controls.js";

const GRID = { columns: 24, rows: 16, seed: 1, trials: 3 };
const CELL_FILE = "cell.json";

export interface MarginMap {
  spec: BenchSpec;
  options: MapOptions;
  cells: MapCell[];
}

/** The map from the browser's workers, or why there is none. */
export async function computeMap(
  nextJob: NextJob,
  spec: BenchSpec,
  axes: Omit<MapOptions, keyof typeof GRID>,
): Promise<MarginMap | { fault: unknown }> {
  const options = { ...GRID, ...axes };
  try {
    return { spec, options, cells: await marginMap(nextJob().pool, spec, options) };
  } catch (fault) {
    return { fault };
  }
}

/** What the replay of a cell's worst run will say. */
function claimsOf({ threat, contacts, timeouts, earlyBrakes, marginS }: MapCell): string[] {
  const { contact, timeout, earlyBrake, fails, failsNothing, margin } = RUN_PHRASES;
  const ending = contacts > 0 ? contact : timeouts > 0 ? timeout : earlyBrakes > 0 && earlyBrake;
  if (ending) return threat === "unavoidable" ? [ending] : [ending, fails];
  return [failsNothing, ...(marginS === null ? [] : [`${margin} ${fixed(marginS, 2, "s")}`])];
}

/** The map, and one of its cells in full: a failing one, until the reader picks another. */
export function mapView(
  map: MarginMap | { fault: unknown },
  { findings, version, width }: { findings: readonly Finding[]; version: Version; width: number },
): HTMLElement {
  if ("fault" in map) return message(map.fault);
  const { spec, options, cells } = map;
  if (cells.length === 0)
    return message(
      "With these values no encounter makes sense, such as a lead slower than standing still.",
    );
  const { x, y, seed, trials } = options;
  const arbiter = spec.name;
  const provenance = { ...version, seed, trials, sensors: spec.preset ?? "basic" };
  const keyOf = ({ point }: MapCell): string => `${point.values[x]}~${point.values[y]}`;
  const fileOf = (cell: MapCell, indent = 0): string => toJson(cellFile(cell, spec), indent);
  const link = (cell: MapCell, text: string): HTMLElement =>
    replayLink(
      { arbiter, scenario: CELL_FILE, seed: cell.worstSeed, file: fileOf(cell) },
      text,
      claimsOf(cell),
    );
  const found = markersOf(findings, options);
  const stage = html`<div></div>`;

  function onchoose(cell: MapCell): void {
    keepSlice(options);
    setParameters({ cell: keyOf(cell) });
    show(cell);
  }

  function show(chosen: MapCell): void {
    stage.replaceChildren(
      mapChart(cells, { ...options, width, found, chosen, onchoose }),
      html`<p class="chosen"><b>The outlined cell.</b> ${describePoint(chosen.point)}: ${describeCell(chosen, trials)}. ${link(chosen, "Replay its worst run")}.</p>`,
      downloadButton("Download this cell's scenario", CELL_FILE, () => fileOf(chosen, 2)),
    );
  }

  show(cells.find((cell) => keyOf(cell) === parameter("cell")) ?? openingCell(cells, found));
  const rows = (): unknown[][] =>
    cells.map((cell) => [
      cell.point.values[x],
      cell.point.values[y],
      fixed(cell.marginS, 2, "s"),
      link(cell, describeCell(cell, trials)),
    ]);
  return html`<div>
    <p id="map-verdict">${describeMap(cells)}</p>
    ${stage}
    ${reproduce(commandFor(version, metricsWords(provenance, "--scenario", CELL_FILE), { arbiter }), "a cell, from its file")}
    ${figures([axisLabel(x), axisLabel(y), "Least margin", "Outcome"], rows)}
    <p class="small">${describeProvenance(provenance, "cell")} Blank space has no encounter that makes sense. A finding is marked only where its other values are the map's.</p>
    <div class="bar">${jsonDownload("the map", "map", { ...provenance, arbiter }, () => ({ ...options, cells }))}</div>
  </div>`;
}
