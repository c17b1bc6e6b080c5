import { html } from "htl";
import { AXES, type AxisName } from "../../lib/search/axes.js";
import { axesOf, KIND_NAMES, type KindName } from "../../lib/search/kinds.js";
import type { MapOptions } from "../../lib/search/margin-map.js";
import { setParameters } from "../address.js";
import { menu, numberBox, type Input } from "../choices.js";
import { axisLabel } from "./map-chart.js";

type Axes = Pick<MapOptions, "kind" | "x" | "y" | "held">;

const TITLES: Partial<Record<KindName, string>> = {
  stopped: "A stopped car",
  slower: "A slower lead",
  crawling: "A crawling lead",
  passing: "Passing a parked car",
  braking: "A braking lead",
  relenting: "A lead that brakes and relents",
  "two-phase": "A lead that brakes in two phases",
  "cut-in": "A cut-in",
  "cut-out": "A cut-out",
};

const named = (axes: readonly AxisName[]): [AxisName, string][] =>
  axes.map((axis) => [axis, axisLabel(axis)]);

/** The kind of encounter, two of its axes to map, and a value for each of the others. */
export function mapControls(): Input<Axes> {
  const kinds = KIND_NAMES.filter((name) => axesOf(name).length > 1);
  const kind = menu(
    "kind",
    "Encounter",
    kinds.map((name) => [name, TITLES[name] ?? name] as const),
    { fallback: "braking" },
  );
  const form = html<Input<Axes>>`<div></div>`;
  const main = html`<div class="choices">${kind}</div>`;

  function draw(): void {
    const axes = axesOf(kind.value);
    // How close and how hard: the view of a braking lead that shows the unavoidable corner.
    const fallback = axes.includes("decelMps2") ? "headwayS" : undefined;
    const x = menu("x", "Across", named(axes), { fallback });
    const others = axes.filter((axis) => axis !== x.value);
    const y = menu("y", "Up", named(others), {
      fallback: others.find((axis) => axis !== "speedKph"),
    });
    const held = axes
      .filter((axis) => axis !== x.value && axis !== y.value)
      .map(
        (axis) =>
          [
            axis,
            numberBox(axis, axisLabel(axis), { ...AXES[axis], default: AXES[axis].plain }),
          ] as const,
      );
    const read = (): void => {
      const values = Object.fromEntries(held.map(([axis, box]) => [axis, box.value]));
      form.value = { kind: kind.value, x: x.value, y: y.value, held: values };
    };
    const redraw = (name: string, forget: Parameters<typeof setParameters>[0]): void => {
      setParameters({ ...forget, cell: undefined });
      draw();
      main.querySelectorAll("select")[["kind", "x", "y"].indexOf(name)].focus();
    };
    kind.oninput = () => redraw("kind", { x: undefined, y: undefined });
    x.oninput = () => redraw("x", { y: x.value === y.value ? undefined : y.value });
    y.oninput = () => redraw("y", {});
    for (const [, box] of held) box.oninput = read;
    main.replaceChildren(kind, x, y);
    form.replaceChildren(main, html`<div class="choices held">${held.map(([, box]) => box)}</div>`);
    read();
  }

  draw();
  return form;
}
