import XmlBuilder from "fast-xml-builder";

type Scalar = string | number | boolean;

/** A scalar is an attribute, an object is an element, and a list is an element repeated. */
export interface Content {
  [name: string]: Scalar | Content | readonly Content[] | undefined;
}

/** Twelve digits hide rounding errors, and lose nothing that a run could show. */
const textOf = (value: Scalar): string =>
  typeof value === "number"
    ? String(Number(value.toPrecision(12)))
    : String(value).replace(/[\p{Cc}\p{Cs}\uFFFE\uFFFF]/gu, " ");

function marked(content: Content): object {
  return Object.fromEntries(
    Object.entries(content).flatMap(([name, value]): [string, unknown][] => {
      if (value === undefined) return [];
      if (typeof value !== "object") return [[`@_${name}`, textOf(value)]];
      return [[name, Array.isArray(value) ? value.map(marked) : marked(value as Content)]];
    }),
  );
}

export function writeXml(root: Content): string {
  const builder = new XmlBuilder({
    ignoreAttributes: false,
    format: true,
    suppressEmptyNode: true,
    suppressBooleanAttributes: false,
  });
  return builder.build(marked({ "?xml": { version: "1.0", encoding: "UTF-8" }, ...root }));
}
