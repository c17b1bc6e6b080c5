// A map of margins, in words.
import { fixed, plural } from "../report/format.js";
import type { AxisName } from "../search/axes.js";
import type { Finding } from "../search/finding.js";
import type { MapCell, MapOptions } from "../search/margin-map.js";

const blamed = ({ threat, contacts }: MapCell): number => (threat === "unavoidable" ? 0 : contacts);

/** The most avoidable contacts; or else timeouts; or else early Brakes; or else the least margin that mattered. */
export function worstCell(cells: readonly MapCell[]): MapCell {
  const marginS = (cell: MapCell): number =>
    cell.threat === "avoidable" ? (cell.marginS ?? -Infinity) : Infinity;
  return cells.toSorted(
    (a, b) =>
      blamed(b) - blamed(a) ||
      b.timeouts - a.timeouts ||
      b.earlyBrakes - a.earlyBrakes ||
      marginS(a) - marginS(b) ||
      0,
  )[0];
}

/** A finding's place on a map, and in the list of findings. */
export interface Marker {
  x: number;
  y: number;
  number: number;
}

/** Only for the findings whose other values are the map's, since the rest lie in other slices. */
export function markersOf(
  findings: readonly Finding[],
  { kind, x, y, held = {} }: MapOptions,
): Marker[] {
  const isInSlice = ({ kind: its, values }: Finding): boolean =>
    its === kind &&
    Object.entries(held).every(([axis, value]) => values[axis as AxisName] === value);
  return findings.flatMap((finding, index) =>
    isInSlice(finding)
      ? { x: finding.values[x] as number, y: finding.values[y] as number, number: index + 1 }
      : [],
  );
}

/** The cells that a point lies in: more than one if it is on an edge. */
export function cellsAt(cells: readonly MapCell[], { x, y }: Pick<Marker, "x" | "y">): MapCell[] {
  const holds = ([from, to]: [number, number], value: number): boolean =>
    value >= from && value <= to;
  return cells.filter((cell) => holds(cell.x, x) && holds(cell.y, y));
}

/** The cell to open on: one that fails at the first marker, or else the worst. */
export function openingCell(cells: readonly MapCell[], markers: readonly Marker[]): MapCell {
  const fails = (cell: MapCell): boolean => blamed(cell) + cell.timeouts + cell.earlyBrakes > 0;
  const atMarker = markers.length > 0 ? cellsAt(cells, markers[0]) : [];
  return atMarker.find(fails) ?? worstCell(cells);
}

export function describeCell(
  { threat, contacts, timeouts, earlyBrakes, marginS }: MapCell,
  trials: number,
): string {
  const parts = [
    threat === "none" && "a car that never brakes touches nothing",
    threat === "unavoidable" && "the threat shows so late that a contact is too late to blame",
    (threat !== "none" || contacts > 0) && `contact in ${contacts} of ${plural(trials, "run")}`,
    threat === "avoidable" &&
      (marginS === null ? "a run with no Brake" : `a least margin of ${fixed(marginS, 2, "s")}`),
    timeouts > 0 && `still closing when time ran out in ${plural(timeouts, "run")}`,
    earlyBrakes > 0 && `an early Brake in ${plural(earlyBrakes, "run")}`,
  ];
  return parts.filter(Boolean).join(", ");
}

export function describeMap(cells: readonly MapCell[]): string {
  const share = (holds: (cell: MapCell) => boolean): number => cells.filter(holds).length;
  return `Of this map's ${plural(cells.length, "cell")}, there is an avoidable contact in ${share((cell) => blamed(cell) > 0)} and an early Brake in ${share((cell) => cell.earlyBrakes > 0)}. A contact is too late to blame in ${share((cell) => cell.threat === "unavoidable")}.`;
}
