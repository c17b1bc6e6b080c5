import { InputError } from "../input-error.js";
import { holdsCatalog } from "./file-name.js";
import type { Files } from "./library.js";

function normalised(path: string): string {
  const parts: string[] = [];
  for (const part of path.split("/")) {
    if (part === "..") parts.pop();
    else if (part !== "." && part !== "") parts.push(part);
  }
  return parts.join("/");
}

/** How many of two paths' last parts are the same, in any letter case. */
function likeness(a: string, b: string): number {
  const [first, second] = [a, b].map((path) => path.toLowerCase().split("/").reverse());
  const differs = first.findIndex((part, index) => part !== second[index]);
  return differs < 0 ? first.length : differs;
}

/** Files held in memory. They may have lost their folders, and are then matched by name. */
export class LooseFiles implements Files {
  /** Those that have been read, which are enough to open the same scenario again. */
  readonly used = new Map<string, string>();

  /** @param texts By path, with forward slashes. */
  constructor(private readonly texts: ReadonlyMap<string, string>) {}

  locate(reference: string, from: string): string {
    const path = normalised(`${from}/../${reference}`);
    if (this.texts.has(path) && path !== from) return path;
    const others = [...this.texts.keys()].filter((one) => one !== from);
    const best = Math.max(1, ...others.map((one) => likeness(path, one)));
    const matches = others.filter((one) => likeness(path, one) === best);
    if (matches.length > 1)
      throw new InputError(`${reference} could be ${matches[0]} or ${matches[1]}`);
    return matches[0] ?? path;
  }

  read(path: string): string {
    const text = this.texts.get(path);
    if (text === undefined)
      throw new InputError(`${path.split("/").at(-1)} is not among the files; add it`);
    this.used.set(path, text);
    return text;
  }

  /** Where the folder is lost, any catalog may have been in it. */
  list(folder: string): string[] {
    const catalogs = [...this.texts].flatMap(([path, text]) => (holdsCatalog(text) ? path : []));
    const inside = catalogs.filter((path) => normalised(`${path}/..`) === folder);
    return inside.length > 0 ? inside : catalogs;
  }
}
