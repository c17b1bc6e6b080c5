import { didYouMean } from "../did-you-mean.js";
import { isHidden } from "../files/hidden.js";
import { InputError, quoted } from "../input-error.js";
import { isOpenScenarioFile } from "./file-name.js";
import { readRoad, type RoadFile } from "./opendrive.js";
import { assignmentsIn, listOf, Scope } from "./scope.js";
import { checkSubset } from "./subset.js";
import { parseDocument, type Tag } from "./xml.js";

/** Where a scenario's files come from: a disk, or whatever was dropped on a page. */
export interface Files {
  /** The path of what the file at `from` calls `reference`, which has forward slashes. */
  locate(reference: string, from: string): string;
  /** Throws an `InputError` if it cannot. So does `list`. */
  read(path: string): string;
  /** The paths of the files in a folder. */
  list(folder: string): string[];
}

const MAX_FILES = 500;
const MAX_TOTAL_CHARACTERS = 32_000_000;

/** A map that works out what it does not yet have. */
class Memo<Key, Value> extends Map<Key, Value> {
  of(key: Key, make: (key: Key) => Value): Value {
    if (!this.has(key)) this.set(key, make(key));
    return this.get(key) as Value;
  }
}

/** The files of one scenario. Each is read and checked once, however many cases use it. */
export class Library {
  private readonly documents = new Memo<string, Tag>();
  private readonly paths = new Memo<Tag, Memo<string, string>>();
  private readonly roads = new Memo<Tag, RoadFile>();
  private readonly folders = new Memo<string, Tag[]>();
  private readonly checked = new Memo<Tag, string[]>();
  private characters = 0;

  constructor(private readonly files: Files) {}

  document(file: string): Tag {
    return this.documents.of(file, () => {
      const text = this.files.read(file);
      this.characters += text.length;
      if (this.documents.size >= MAX_FILES || this.characters > MAX_TOTAL_CHARACTERS) {
        throw new InputError(`with ${file}, the scenario has over ${MAX_FILES} files or 32 MB`);
      }
      return parseDocument(file, text);
    });
  }

  /** Refuses what is outside the subset, and returns what is passed over. */
  check(tag: Tag): string[] {
    return this.checked.of(tag, checkSubset);
  }

  /** Opens what an attribute names. A failure says who asked for it. */
  follow<Result>(
    tag: Tag,
    attribute: string,
    scope: Scope,
    open: (path: string) => Result,
  ): Result {
    const reference = scope.text(tag, attribute);
    try {
      const locate = (): string => this.files.locate(reference.replaceAll("\\", "/"), tag.file);
      return open(this.paths.of(tag, () => new Memo()).of(reference, locate));
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      throw tag.refusal(`leads to a fault: ${error.message}`);
    }
  }

  road(logicFile: Tag, scope: Scope): RoadFile {
    return this.follow(logicFile, "filepath", scope, (file) =>
      this.roads.of(this.document(file), readRoad),
    );
  }

  /** The catalogs in the folder that a `Directory` names. */
  catalogs(directory: Tag, scope: Scope): Tag[] {
    return this.follow(directory, "path", scope, (path) =>
      this.folders.of(path, () =>
        this.files
          .list(path)
          .filter((file) => isOpenScenarioFile(file) && !isHidden(file))
          .sort()
          .flatMap((file) => this.document(file).all("Catalog")),
      ),
    );
  }
}

/** An element, and the parameters in force inside it. */
export interface Scoped {
  tag: Tag;
  scope: Scope;
}

/** Finds what one case's references stand for, and gathers what it passes over. */
export class Catalogs {
  readonly passedOver = new Set<string>();

  constructor(
    private readonly library: Library,
    private readonly scenario: Scoped,
  ) {}

  /** An element of one of these kinds, whether it is written in place or is a `CatalogReference`. */
  resolve(written: Tag, scope: Scope, kinds: readonly string[]): Scoped {
    if (written.name !== "CatalogReference") {
      return { tag: written, scope: new Scope(written, scope).checked() };
    }
    const tag = this.entryFor(written, scope, kinds);
    if (!kinds.includes(tag.name)) {
      throw written.refusal(`gives ${tag.origin}, where only ${kinds.join(" or ")} is supported`);
    }
    for (const what of this.library.check(tag)) this.passedOver.add(what);
    const assignments = assignmentsIn(written.listed("ParameterAssignments"), scope);
    return { tag, scope: new Scope(tag, this.scenario.scope, assignments).checked() };
  }

  private entryFor(reference: Tag, scope: Scope, kinds: readonly string[]): Tag {
    const [catalogName, entryName] = ["catalogName", "entryName"].map((one) =>
      scope.text(reference, one),
    );
    const nameOf = ({ attributes }: Tag): string => attributes.name ?? "";
    const seen = new Set<Tag>();
    for (const location of kinds.flatMap((kind) => this.locationsOf(kind))) {
      for (const catalog of this.library.catalogs(location, this.scenario.scope)) seen.add(catalog);
      const entries = [...seen]
        .filter((one) => nameOf(one) === catalogName)
        .flatMap(({ children }) => children);
      const [entry, twin] = entries.filter((one) => nameOf(one) === entryName) as (
        Tag | undefined
      )[];
      if (entry && twin) throw reference.refusal(`could mean ${entry.origin} or ${twin.origin}`);
      if (entry) return entry;
      if (entries.length === 0) continue;
      throw reference.refusal(
        `names ${quoted(entryName)}, but ${quoted(catalogName)} has ${listOf(entries.map(nameOf))}${didYouMean(entryName, entries.map(nameOf))}`,
      );
    }
    throw reference.refusal(
      `names the catalog ${quoted(catalogName)}, which was not found; found: ${listOf([...seen].map(nameOf))}`,
    );
  }

  private locationsOf(kind: string): Tag[] {
    return (
      this.scenario.tag
        .optional("CatalogLocations")
        ?.optional(`${kind}Catalog`)
        ?.all("Directory") ?? []
    );
  }
}
