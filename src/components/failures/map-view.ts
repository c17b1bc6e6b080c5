import { html } from "htl";
import type { BenchSpec } from "../../lib/evaluate/bench.js";
import { toJson } from "../../lib/files/json.js";
import { fixed } from "../../lib/report/format.js";
import { scenarioFileAt, type Finding } from "../../lib/search/finding.js";
import { describePoint } from "../../lib/search/kinds.js";
import { marginMap, type MapCell, type MapOptions } from "../../lib/search/margin-map.js";
import { describeCell, describeMap, worstCell } from "../../lib/studies/margins.js";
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
  const status = document.body.appendChild(
    html`<div class="status" role="status">Running the map…</div>`,
  );
  try {
    return { spec, options, cells: await marginMap(nextJob().pool, spec, options) };
  } catch (fault) {
    return { fault };
  } finally {
    status.remove();
  }
}

/** The map, and one of its cells in full: the worst, until the reader picks another. */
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
  const fileOf = ({ point }: MapCell, indent = 0): string =>
    toJson(scenarioFileAt(point, spec), indent);
  const link = (cell: MapCell, text: string): HTMLElement =>
    replayLink({ arbiter, scenario: CELL_FILE, seed: cell.worstSeed, file: fileOf(cell) }, text);
  const stage = html`<div></div>`;

  function onchoose(cell: MapCell): void {
    setParameters({ cell: keyOf(cell) });
    show(cell);
  }

  function show(chosen: MapCell): void {
    stage.replaceChildren(
      mapChart(cells, { ...options, width, findings, chosen, onchoose }),
      html`<p class="chosen"><b>The outlined cell.</b> ${describePoint(chosen.point)}: ${describeCell(chosen, trials)}. ${link(chosen, "Replay its worst run")}.</p>`,
      downloadButton("Download this cell's scenario", CELL_FILE, () => fileOf(chosen, 2)),
    );
  }

  show(cells.find((cell) => keyOf(cell) === parameter("cell")) ?? worstCell(cells));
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
    <p class="small">${describeProvenance(provenance, "cell")} Blank space has no encounter that makes sense. A finding is placed by these two axes alone, so its other values may differ from the map's.</p>
    <div class="bar">${jsonDownload("the map", "map", { ...provenance, arbiter }, () => ({ ...options, cells }))}</div>
  </div>`;
}
