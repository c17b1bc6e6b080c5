import { didYouMean } from "../did-you-mean.js";
import { InputError, quoted } from "../input-error.js";
import { satisfies } from "../sim/storyboard/conditions.js";
import type { Comparison, Value } from "../sim/storyboard/storyboard.js";
import { booleanIn, numberIn, parseAttribute, type Formula } from "./expression.js";
import type { Tag } from "./xml.js";

/** Values for parameters, in place of those declared. */
export type Assignments = ReadonlyMap<string, Value>;

export type Bounds = readonly [min: number, max: number];

const MAX_DECLARATIONS = 1000;
const MAX_VALUE_LENGTH = 4000;
const MAX_NAMES_SHOWN = 30;
/** No length, time or speed in a scenario is sensibly larger. */
export const ANY: Bounds = [-1e6, 1e6];
export const NOT_NEGATIVE: Bounds = [0, 1e6];

interface Type {
  what: string;
  of(value: Value): Value | undefined;
}

const whole = (min: number): Type => ({
  what: min === 0 ? "a whole number from 0 up" : "a whole number",
  of(value) {
    const number = numberIn(value);
    return Number.isInteger(number) && Number(number) >= min ? number : undefined;
  },
});

const TEXT: Type = { what: "text", of: String };

const TYPES = {
  double: { what: "a number", of: numberIn },
  int: whole(-Infinity),
  integer: whole(-Infinity),
  unsignedInt: whole(0),
  unsignedShort: whole(0),
  boolean: { what: "true or false", of: booleanIn },
  string: TEXT,
  dateTime: TEXT,
} satisfies Record<string, Type>;

const TYPE_NAMES = Object.keys(TYPES) as (keyof typeof TYPES)[];
const EQUALITIES = ["equalTo", "notEqualTo"] as const;
const RELATIONS = [
  ...EQUALITIES,
  "lessThan",
  "lessOrEqual",
  "greaterThan",
  "greaterOrEqual",
] as const;

export function listOf(names: Iterable<string>): string {
  const all = [...names];
  const shown = all.slice(0, MAX_NAMES_SHOWN).map(quoted).join(", ");
  return all.length > MAX_NAMES_SHOWN ? `${shown} and more` : shown || "none";
}

/** A variation reads the same attributes for every case, so each is parsed once. */
const formulas = new WeakMap<Tag, Map<string, Formula>>();

function formulaOf(tag: Tag, text: string): Formula {
  const known = formulas.get(tag) ?? new Map<string, Formula>();
  let formula = known.get(text);
  if (!formula) formulas.set(tag, known.set(text, (formula = parseAttribute(text))));
  return formula;
}

/** The parameters in force at some place in a file. It reads attributes with them put in. */
export class Scope {
  private readonly values = new Map<string, Value>();
  private readonly declarations: readonly Tag[];

  /** Takes on the declarations of `owner`. Each may use those before it, so none can use itself. */
  constructor(
    owner?: Tag,
    private readonly outer?: Scope,
    assignments: Assignments = new Map(),
  ) {
    this.declarations = owner ? declarationsOf(owner) : [];
    for (const tag of this.declarations) {
      const name = parameterName(tag.raw("name"));
      if (this.values.has(name)) throw tag.refusal(`declares ${quoted(name)} a second time`);
      const value = assignments.get(name) ?? this.value(tag, "value");
      this.values.set(name, this.typed(tag, "parameterType", value));
    }
    const stranger = [...assignments.keys()].find((name) => !this.values.has(name));
    if (owner && stranger !== undefined) {
      throw owner.refusal(
        `has no parameter ${quoted(stranger)}; it has ${listOf(this.values.keys())}${didYouMean(stranger, this.values.keys())}`,
      );
    }
  }

  /** The first declaration whose value meets none of its groups of constraints. */
  get broken(): Tag | undefined {
    return this.declarations.find((tag) => {
      const value = this.declaredBy(tag);
      const meets = (constraint: Tag): boolean => this.meets(value, constraint);
      return tag.children.length > 0 && !tag.children.some((group) => group.children.every(meets));
    });
  }

  /** Itself, unless a constraint is broken. */
  checked(): this {
    const tag = this.broken;
    if (!tag) return this;
    const describe = (one: Tag): string => `${one.raw("rule")} ${this.text(one, "value")}`;
    const wanted = tag.children.map((group) => group.children.map(describe).join(" and "));
    const is = `${quoted(tag.raw("name"))} is ${quoted(String(this.declaredBy(tag)))}`;
    throw tag.refusal(`${is}, which breaks its constraints: ${wanted.join(", or ")}`);
  }

  find(name: string): Value | undefined {
    return this.values.get(name) ?? this.outer?.find(name);
  }

  value(tag: Tag, attribute: string): Value {
    const text = tag.raw(attribute);
    if (text.length > MAX_VALUE_LENGTH)
      throw tag.refusal(`has over ${MAX_VALUE_LENGTH} characters in its ${attribute}`);
    if (!text.includes("$")) return text;
    try {
      return formulaOf(tag, text)(this.lookup);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      throw tag.refusal(`has ${attribute}=${quoted(text)}, but ${error.message}`);
    }
  }

  text(tag: Tag, attribute: string): string {
    return String(this.value(tag, attribute));
  }

  number(tag: Tag, attribute: string, [min, max] = ANY, fallback?: number): number {
    if (fallback !== undefined && !(attribute in tag.attributes)) return fallback;
    const number = numberIn(this.value(tag, attribute)) ?? NaN;
    if (number >= min && number <= max) return number;
    throw this.unfit(tag, attribute, min === max ? String(min) : `a number from ${min} to ${max}`);
  }

  integer(tag: Tag, attribute: string, bounds = ANY, fallback?: number): number {
    const number = this.number(tag, attribute, bounds, fallback);
    if (Number.isInteger(number)) return number;
    throw this.unfit(tag, attribute, "a whole number");
  }

  boolean(tag: Tag, attribute: string, fallback?: boolean): boolean {
    if (fallback !== undefined && !(attribute in tag.attributes)) return fallback;
    const truth = booleanIn(this.value(tag, attribute));
    if (truth !== undefined) return truth;
    throw this.unfit(tag, attribute, "true or false");
  }

  /** For a switch that is supported only when it is off. */
  requireFalse(tag: Tag, attribute: string): void {
    if (this.boolean(tag, attribute, false)) throw this.unfit(tag, attribute, "false");
  }

  choice<const Name extends string>(
    tag: Tag,
    attribute: string,
    names: readonly Name[],
    fallback?: NoInfer<Name>,
  ): Name {
    if (fallback !== undefined && !(attribute in tag.attributes)) return fallback;
    const name = this.text(tag, attribute) as Name;
    if (names.includes(name)) return name;
    throw this.unfit(tag, attribute, names.join(" or "));
  }

  /** What a table has for the attribute's value. */
  meaning<Meaning>(
    tag: Tag,
    attribute: string,
    table: Readonly<Record<string, Meaning>>,
    fallback?: string,
  ): Meaning {
    return table[this.choice(tag, attribute, Object.keys(table), fallback)];
  }

  /** A value in the type that a declaration names in its `attribute`. */
  typed(declaration: Tag, attribute: string, value: Value): Value {
    const type = TYPES[this.choice(declaration, attribute, TYPE_NAMES)];
    const typed = type.of(value);
    if (typed !== undefined) return typed;
    const name = quoted(declaration.raw("name"));
    throw declaration.refusal(`${name} must be ${type.what}, and is ${quoted(String(value))}`);
  }

  /** The `rule` and `value` of a condition on something of the same type as `like`. */
  comparison(tag: Tag, like: Value = 0): Comparison {
    if (typeof like === "number") {
      const value = this.number(tag, "value", [-Number.MAX_VALUE, Number.MAX_VALUE]);
      return { relation: this.choice(tag, "rule", RELATIONS), value };
    }
    const value = typeof like === "string" ? this.text(tag, "value") : this.boolean(tag, "value");
    return { relation: this.choice(tag, "rule", EQUALITIES), value };
  }

  /** Lane ids are declared as text and compared as numbers, so text that is a number counts as one. */
  meets(value: Value, condition: Tag): boolean {
    const numeric =
      typeof value === "string" && numberIn(this.value(condition, "value")) !== undefined;
    const actual = numeric ? (numberIn(value) ?? value) : value;
    return satisfies(actual, this.comparison(condition, actual));
  }

  private unfit(tag: Tag, attribute: string, wanted: string): InputError {
    const [written, value] = [tag.raw(attribute), this.text(tag, attribute)];
    const gives = value === written ? "" : `, which gives ${quoted(value)}`;
    return tag.refusal(`has ${attribute}=${quoted(written)}${gives}; only ${wanted} is supported`);
  }

  private declaredBy(declaration: Tag): Value {
    return this.lookup(parameterName(declaration.raw("name")));
  }

  private readonly lookup = (name: string): Value => {
    const value = this.find(name);
    if (value !== undefined) return value;
    throw new InputError(`no parameter ${quoted(name)} is declared before it`);
  };
}

/** Files of version 1.0 often write the dollar sign where a parameter is only named. */
export const parameterName = (written: string): string => written.replace(/^\$/, "");

function declarationsOf(owner: Tag): readonly Tag[] {
  const declarations = owner.listed("ParameterDeclarations");
  if (declarations.length <= MAX_DECLARATIONS) return declarations;
  throw owner.refusal(`declares over ${MAX_DECLARATIONS} parameters`);
}

/** The values that a list of `ParameterAssignment`s gives. */
export function assignmentsIn(tags: readonly Tag[], scope: Scope): Map<string, Value> {
  const assignments = new Map<string, Value>();
  for (const tag of tags) {
    const name = parameterName(tag.raw("parameterRef"));
    if (assignments.has(name)) throw tag.refusal(`sets ${quoted(name)} a second time`);
    assignments.set(name, scope.value(tag, "value"));
  }
  return assignments;
}
