// The way in: an OpenSCENARIO file becomes a scenario, or a variation with many cases.
import { caseName, type Variation } from "../evaluate/runs/variation.js";
import { InputError, quoted } from "../input-error.js";
import { Random } from "../sim/random.js";
import type { Scenario } from "../sim/scenarios/scenario.js";
import { Distribution } from "./distribution.js";
import { Library, type Files } from "./library.js";
import { readScenario } from "./read-scenario.js";
import { Scope, type Assignments } from "./scope.js";
import type { Tag } from "./xml.js";

export interface Choices {
  /** Each is NAME=VALUE, for a parameter of the scenario. */
  set?: readonly string[];
  /** The entity that is the car under test. */
  ego?: string;
}

export interface Sample {
  /** How many cases to draw, and from what seed. With none, all are taken. */
  sample?: number;
  seed?: number;
}

const DEFAULT_EGO = "Ego";
const MAX_TITLE_LENGTH = 500;
/** So many cases are read before any is run, so that a refusal does not come an hour in. */
const MAX_CASES_TRIED = 200;
/** The declarations are worked through for each combination. This is a million of usual length. */
const MAX_CHARACTERS_CHECKED = 2e9;

const lengthOf = ({ name, attributes, children }: Tag): number =>
  children.reduce(
    (sum, child) => sum + lengthOf(child),
    name.length + Object.values(attributes).join("").length,
  );

/** A scenario or a variation file. A scenario is a variation with one combination. */
export class OpenScenario {
  readonly isVariation: boolean;

  private readonly library: Library;
  private readonly template: Tag;
  private readonly title: string;
  private readonly distribution: Distribution;

  constructor(
    private readonly file: string,
    files: Files,
    private readonly choices: Choices = {},
  ) {
    this.library = new Library(files);
    const root = this.rootOf(file);
    const variation = root.optional("ParameterValueDistribution");
    this.isVariation = variation !== undefined;
    this.template = variation ? this.templateOf(variation.one("ScenarioFile")) : root;
    this.title = (root.one("FileHeader").attributes.description || file).slice(0, MAX_TITLE_LENGTH);
    this.distribution = new Distribution(
      variation?.one("Deterministic"),
      assignmentsOf(choices.set),
    );
  }

  /** Its one case, under the file's name. */
  scenario(): Scenario {
    const { size } = this.distribution;
    if (size === 1) return this.caseAt(0, this.file);
    throw new InputError(
      `${this.file} has ${size.toLocaleString("en-US")} combinations of parameters: run it with metrics, choose one with --set, or open ${this.template.file}`,
    );
  }

  /** The combinations that meet the constraints. Each case is made only when it is asked for. */
  variation({ sample = Infinity, seed = 1 }: Sample = {}): Variation {
    const { file, distribution } = this;
    const declarations = this.template.optional("ParameterDeclarations");
    if (declarations && distribution.size * lengthOf(declarations) > MAX_CHARACTERS_CHECKED) {
      throw declarations.refusal(`is too long to check for every combination of ${file}`);
    }
    const allowed = Uint32Array.from({ length: distribution.size }, (_, index) => index).filter(
      (index) => this.inCase(index, () => !this.scopeAt(index).broken),
    );
    if (allowed.length === 0)
      this.inCase(0, () => this.scopeAt(0).checked(), "no case is left; in ");
    const combinations = sample < allowed.length ? drawn(allowed, sample, seed) : allowed;
    const at = (index: number): Scenario =>
      this.inCase(index, () => ({
        ...this.caseAt(index, caseName(file, index)),
        seedBlock: index,
      }));
    const tried = this.withEveryValue(combinations).map(at);
    return {
      ...tried[0],
      name: file,
      seedBlock: undefined,
      // Any share would let a case that always fails hide among thousands that never do.
      allowedShare: 0,
      passedOver: [...new Set(tried.flatMap(({ passedOver = [] }) => passedOver))],
      cases: {
        total: distribution.size,
        leftOut: distribution.size - allowed.length,
        combinations,
        at,
        wordsAt: (index) => this.wordsAt(index),
        parametersAt: (index) => {
          const scope = this.scopeAt(index);
          return Object.fromEntries(
            [...distribution.at(index)].map(([name, text]) => [name, scope.find(name) ?? text]),
          );
        },
      },
    };
  }

  private rootOf(file: string): Tag {
    const root = this.library.document(file);
    if (root.name !== "OpenSCENARIO") throw root.refusal("is not OpenSCENARIO");
    const catalog = root.optional("Catalog");
    if (catalog) throw catalog.refusal("is no scenario; open one that uses it");
    new Scope().number(root.one("FileHeader"), "revMajor", [1, 1]);
    this.library.check(root);
    if (root.optional("Storyboard") && root.optional("ParameterValueDistribution")) {
      throw root.refusal("has both Storyboard and ParameterValueDistribution");
    }
    return root;
  }

  private templateOf(reference: Tag): Tag {
    const root = this.library.follow(reference, "filepath", new Scope(), (file) =>
      this.rootOf(file),
    );
    if (!root.optional("ParameterValueDistribution")) return root;
    throw reference.refusal(`names ${root.file}, which is a variation and not a scenario`);
  }

  private scopeAt(index: number): Scope {
    return new Scope(this.template, undefined, this.distribution.at(index));
  }

  private caseAt(index: number, name: string): Scenario {
    const scenario = { tag: this.template, scope: this.scopeAt(index).checked() };
    return {
      name,
      title: this.title,
      ...readScenario(scenario, this.choices.ego ?? DEFAULT_EGO, this.library),
      preset: "road",
      expect: "no-avoidable-contact",
      words: this.wordsAt(index),
    };
  }

  private wordsAt(index: number): string[] {
    const { ego } = this.choices;
    return [
      ...["--scenario", this.template.file],
      ...[...this.distribution.at(index)].flatMap(([name, value]) => ["--set", `${name}=${value}`]),
      ...(ego === undefined ? [] : ["--ego", ego]),
    ];
  }

  /** Says which case a refusal is about. */
  private inCase<Result>(index: number, read: () => Result, preface = ""): Result {
    try {
      return read();
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      throw new InputError(`${preface}${caseName(this.file, index)}: ${error.message}`);
    }
  }

  /** A few combinations that between them have every value, and so every road and model. */
  private withEveryValue(combinations: Uint32Array): number[] {
    const seen = new Set<string>();
    const chosen: number[] = [];
    for (const index of combinations) {
      const before = seen.size;
      this.distribution.choicesAt(index).forEach((choice, axis) => seen.add(`${axis} ${choice}`));
      if (seen.size > before || chosen.length === 0) chosen.push(index);
      if (chosen.length === MAX_CASES_TRIED) break;
    }
    return chosen;
  }
}

function assignmentsOf(written: readonly string[] = []): Assignments {
  return new Map(
    written.map((one) => {
      const equals = one.indexOf("=");
      if (equals < 1) throw new InputError(`${quoted(one)} must be NAME=VALUE`);
      return [one.slice(0, equals).trim(), one.slice(equals + 1).trim()];
    }),
  );
}

/** Each is as likely as any other to be drawn, and they keep their order (Knuth's algorithm S). */
function drawn(all: Uint32Array, wanted: number, seed: number): Uint32Array {
  const random = new Random(seed, "sample");
  let taken = 0;
  return all.filter(
    (_, passed) => random.uniform() * (all.length - passed) < wanted - taken && ++taken,
  );
}
