import { html } from "htl";
import { AXES, AXIS_NAMES, type AxisName } from "../../lib/search/axes.js";
import type { Finding } from "../../lib/search/finding.js";
import { axesOf, KIND_NAMES } from "../../lib/search/kinds.js";
import type { MapOptions } from "../../lib/search/margin-map.js";
import { parameter, setParameters } from "../address.js";
import { menu, numberBox, type Input } from "../choices.js";
import { keepingFocus } from "../focus.js";
import { KIND_TITLES } from "./kind-titles.js";
import { axisLabel } from "./map-chart.js";

type Axes = Pick<MapOptions, "kind" | "x" | "y" | "held">;

const named = (axes: readonly AxisName[]): [AxisName, string][] =>
  axes.map((axis) => [axis, axisLabel(axis)]);

/** Puts the whole slice in the address, since what a map opens on changes with the findings. */
export function keepSlice({ kind, x, y, held }: Axes): void {
  setParameters({ kind, x, y, ...held });
}

/**
 * The kind of encounter, two of its axes to map, and a value for each of the others. If the address
 * asks for none of these, they are those of the first finding that a map can show.
 */
export function mapControls(findings: readonly Finding[]): Input<Axes> {
  const kinds = KIND_NAMES.filter((name) => axesOf(name).length > 1);
  const isAsked = ["kind", "x", "y", "cell", ...AXIS_NAMES].some((name) => parameter(name));
  const start = isAsked ? undefined : findings.find(({ kind }) => kinds.includes(kind));
  const kind = menu(
    "kind",
    "Encounter",
    kinds.map((name) => [name, KIND_TITLES[name]] as const),
    { fallback: start?.kind ?? "braking" },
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
    const usual = (axis: AxisName): number =>
      (kind.value === start?.kind ? start.values[axis] : undefined) ?? AXES[axis].plain;
    const held = axes
      .filter((axis) => axis !== x.value && axis !== y.value)
      .map(
        (axis) =>
          [
            axis,
            numberBox(axis, axisLabel(axis), { ...AXES[axis], default: usual(axis) }),
          ] as const,
      );
    const read = (): void => {
      const values = Object.fromEntries(held.map(([axis, box]) => [axis, box.value]));
      form.value = { kind: kind.value, x: x.value, y: y.value, held: values };
    };
    const redraw = (forget: Parameters<typeof setParameters>[0]): void => {
      setParameters({ ...forget, cell: undefined });
      keepingFocus(form, draw);
    };
    kind.oninput = () =>
      redraw(Object.fromEntries(["x", "y", ...AXIS_NAMES].map((name) => [name, undefined])));
    x.oninput = () => redraw({ y: x.value === y.value ? undefined : y.value });
    y.oninput = () => redraw({});
    for (const [, box] of held) box.oninput = read;
    main.replaceChildren(kind, x, y);
    form.replaceChildren(main, html`<div class="choices held">${held.map(([, box]) => box)}</div>`);
    read();
  }

  form.oninput = () => keepSlice(form.value);
  draw();
  return form;
}
