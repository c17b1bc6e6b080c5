import { didYouMean } from "../did-you-mean.js";
import { quoted } from "../input-error.js";
import type { Value } from "../sim/storyboard/storyboard.js";
import type { Catalogs } from "./library.js";
import type { RoadFile } from "./opendrive.js";
import { listOf, type Scope } from "./scope.js";
import type { Tag } from "./xml.js";

const MAX_NAME_LENGTH = 200;

/** Things that a file declares by name, and the storyboard knows by number. */
export class Names {
  readonly names: string[] = [];

  constructor(
    private readonly attribute: string,
    private readonly max: number,
  ) {}

  declare(tag: Tag, name: string): void {
    if (name.length > MAX_NAME_LENGTH)
      throw tag.refusal(`has a name of over ${MAX_NAME_LENGTH} characters`);
    if (this.names.includes(name)) throw tag.refusal(`is the second one called ${quoted(name)}`);
    if (this.names.push(name) > this.max) throw tag.refusal(`is past the limit of ${this.max}`);
  }

  /** The one that an element refers to. */
  indexIn(tag: Tag, scope: Scope): number {
    const name = scope.text(tag, this.attribute);
    const index = this.names.indexOf(name);
    if (index >= 0) return index;
    throw tag.refusal(
      `names ${quoted(name)}, but the scenario has ${listOf(this.names)}${didYouMean(name, this.names)}`,
    );
  }
}

/** What reading any part of one case's storyboard needs. */
export interface Context {
  /** The file is of version 1.0, where some defaults differ. */
  firstVersion: boolean;
  roadFile: RoadFile;
  catalogs: Catalogs;
  entities: Names;
  variables: Names;
  variableTags: readonly Tag[];
  /** Each variable's value, once the storyboard's `Init` is done. */
  values: Value[];
}
