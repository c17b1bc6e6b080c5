// The parts that the site uses of packages that ship no types.

declare module "htl" {
  export function html<Made = HTMLElement>(
    strings: TemplateStringsArray,
    ...values: unknown[]
  ): Made;
  export function svg(strings: TemplateStringsArray, ...values: unknown[]): SVGElement;
}

declare module "@observablehq/inputs" {
  export type Input<Value> = HTMLElement & { value: Value };
  export function range(extent: [number, number], options: object): Input<number>;
  export function number(extent: [number, number], options: object): Input<number>;
  export function select<Value>(values: Iterable<Value>, options: object): Input<Value>;
}

// Its usual entry pulls in node:fs.
declare module "arquero/dist/arquero.min.js" {
  export * as default from "arquero";
}
