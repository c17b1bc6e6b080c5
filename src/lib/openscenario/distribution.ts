import { quoted } from "../input-error.js";
import type { Value } from "../sim/storyboard/storyboard.js";
import { numberIn } from "./expression.js";
import { assignmentsIn, parameterName, Scope, type Assignments, type Bounds } from "./scope.js";
import type { Tag } from "./xml.js";

export const MAX_COMBINATIONS = 1_000_000;
const LIMIT: Bounds = [-1e12, 1e12];

/** One factor of the product: the alternatives for one parameter, or for several together. */
interface Axis {
  size: number;
  names: string[];
  at(index: number): Assignments;
}

/** A variation file declares no parameters of its own. */
const plain = new Scope();

/** Every combination of a deterministic distribution. The last axis changes fastest. */
export class Distribution {
  readonly size: number;
  private readonly axes: Axis[];

  /** @param fixed These hold in every combination, in place of what the file would give them. */
  constructor(
    deterministic: Tag | undefined,
    private readonly fixed: Assignments,
  ) {
    const varied = new Set<string>();
    let size = 1;
    this.axes = (deterministic?.children ?? []).map((tag) => {
      const axis =
        tag.name === "DeterministicSingleParameterDistribution"
          ? singleAxis(tag, fixed)
          : multipleAxis(tag, fixed);
      for (const name of axis.names) {
        if (varied.has(name)) throw tag.refusal(`varies ${quoted(name)} a second time`);
        varied.add(name);
      }
      size *= axis.size;
      if (size === 0) throw tag.refusal("has no values");
      if (size <= MAX_COMBINATIONS) return axis;
      throw tag.refusal(`takes the combinations past ${MAX_COMBINATIONS.toLocaleString("en-US")}`);
    });
    this.size = size;
  }

  /** Which alternative of each axis a combination has. */
  choicesAt(index: number): number[] {
    let stride = this.size;
    return this.axes.map(({ size }) => Math.floor(index / (stride /= size)) % size);
  }

  at(index: number): Assignments {
    const assignments = new Map<string, Value>();
    this.choicesAt(index).forEach((choice, axis) => {
      for (const [name, value] of this.axes[axis].at(choice)) assignments.set(name, value);
    });
    for (const [name, value] of this.fixed) assignments.set(name, value);
    return assignments;
  }
}

function singleAxis(tag: Tag, fixed: Assignments): Axis {
  const name = parameterName(tag.raw("parameterName"));
  const kind = tag.only();
  const { size, valueAt } = kind.name === "DistributionSet" ? setOf(kind) : rangeOf(kind);
  return {
    size: fixed.has(name) ? Math.min(1, size) : size,
    names: [name],
    at: (index) => new Map([[name, valueAt(index)]]),
  };
}

interface Values {
  size: number;
  valueAt: (index: number) => Value;
}

function setOf({ children }: Tag): Values {
  return { size: children.length, valueAt: (index) => plain.value(children[index], "value") };
}

function rangeOf(tag: Tag): Values {
  const range = tag.one("Range");
  const lower = plain.number(range, "lowerLimit", LIMIT);
  const upper = plain.number(range, "upperLimit", [lower, LIMIT[1]]);
  const step = plain.number(tag, "stepWidth", [1e-9, LIMIT[1]]);
  return {
    // Rounding must not lose the upper limit, nor turn 0.3 into 0.30000000000000004.
    size: Math.floor((upper - lower) / step + 1e-9) + 1,
    valueAt: (index) => Number((lower + index * step).toFixed(12)),
  };
}

/** Values in a set belong together, so fixing one of them chooses among the sets. */
function multipleAxis(tag: Tag, fixed: Assignments): Axis {
  const all = tag
    .one("ValueSetDistribution")
    .children.map((set) => assignmentsIn(set.children, plain));
  const comparable = (value: Value): Value => numberIn(value) ?? String(value);
  const sets = all.filter((set) =>
    [...fixed].every(([name, value]) => comparable(set.get(name) ?? value) === comparable(value)),
  );
  if (all.length > 0 && sets.length === 0)
    throw tag.refusal("has no set with the values given by --set");
  const names = [...new Set(all.flatMap((set) => [...set.keys()]))];
  return { size: sets.length, names, at: (index) => sets[index] };
}
