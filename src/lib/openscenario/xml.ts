// A CommonJS package, which the site's bundler gives only a default export.
import xml from "@rgrove/parse-xml";
import { InputError } from "../input-error.js";

const MAX_TAGS = 200_000;
const MAX_DEPTH = 64;
const MAX_SHOWN_LENGTH = 100;
const ABOUT_THE_SCHEMA = /^(xmlns|xsi:)|:(noNamespaceS|s)chemaLocation$/;

const shortened = (text: string): string =>
  text.length > MAX_SHOWN_LENGTH ? `${text.slice(0, MAX_SHOWN_LENGTH)}…` : text;

/** An XML element that knows where it was written, and so how to refuse itself. */
export class Tag {
  constructor(
    readonly name: string,
    readonly attributes: Readonly<Partial<Record<string, string>>>,
    readonly children: readonly Tag[],
    readonly file: string,
    readonly line: number,
  ) {}

  get origin(): string {
    return `${this.file}, line ${this.line}: ${shortened(this.name)}`;
  }

  /** @param why Goes on from the element's name. */
  refusal(why: string): InputError {
    return new InputError(`${this.origin} ${why}`);
  }

  all(name: string): Tag[] {
    return this.children.filter((child) => child.name === name);
  }

  optional(name: string): Tag | undefined {
    const [first, second] = this.all(name) as (Tag | undefined)[];
    if (second)
      throw second.refusal(`is the second in its ${this.name}, and only one is supported`);
    return first;
  }

  one(name: string): Tag {
    const child = this.optional(name);
    if (!child) throw this.refusal(`has no ${name}`);
    return child;
  }

  /** The child of an element that is a choice among several. */
  only(among = this.children): Tag {
    if (among.length === 1) return among[0];
    throw this.refusal(
      among.length === 0 ? "is empty" : `has both ${among[0].name} and ${among[1].name}`,
    );
  }

  /** The children of a list that may be left out. */
  listed(list: string): readonly Tag[] {
    return this.optional(list)?.children ?? [];
  }

  /** As it is written, with no parameter put in. */
  raw(attribute: string): string {
    const text = this.attributes[attribute];
    if (text === undefined) throw this.refusal(`has no ${attribute}`);
    return text;
  }
}

/** A document's root. The parser reads no DTD, so it knows no entities but XML's own five. */
export function parseDocument(file: string, written: string): Tag {
  const text = written.replace(/\r\n?/g, "\n");
  if (text.split("<", MAX_TAGS + 2).length > MAX_TAGS + 1) {
    throw new InputError(`${file} has over ${MAX_TAGS.toLocaleString("en-US")} tags`);
  }
  const tooDeep = (): InputError => new InputError(`${file} is nested over ${MAX_DEPTH} deep`);
  let line = 1;
  let lineEnd = text.indexOf("\n");
  // The root's prefix alone is dropped, so another vocabulary's elements are still refused.
  let prefix = "";
  const local = (name: string): string =>
    name.startsWith(prefix) ? name.slice(prefix.length) : name;
  const tagOf = ({ name, attributes, children, start }: xml.XmlElement, depth: number): Tag => {
    if (depth > MAX_DEPTH) throw tooDeep();
    if (depth === 1) prefix = name.slice(0, name.indexOf(":") + 1);
    for (; lineEnd >= 0 && lineEnd < start; line++) lineEnd = text.indexOf("\n", lineEnd + 1);
    const ownLine = line;
    const inner = children.flatMap((one) =>
      one instanceof xml.XmlElement ? tagOf(one, depth + 1) : [],
    );
    const own = Object.entries(attributes).filter(([key]) => !ABOUT_THE_SCHEMA.test(key));
    return new Tag(
      local(name),
      Object.fromEntries(own.map(([key, value]) => [local(key), value])),
      inner,
      file,
      ownLine,
    );
  };
  try {
    return tagOf(xml.parseXml(text, { includeOffsets: true }).root as xml.XmlElement, 1);
  } catch (error) {
    // The parser recurses, so it is the stack that stops the deepest files.
    if (error instanceof RangeError) throw tooDeep();
    if (!(error instanceof xml.XmlError)) throw error;
    const cause = shortened(error.message.split(" (line ")[0]);
    throw new InputError(`${file}, line ${error.line}: not well-formed XML. ${cause}`);
  }
}
