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

declare module "observablehq:stdlib" {
  export function resize(draw: (width: number) => Node): HTMLElement;
}

declare module "observablehq:runtime" {
  /** Told as a cell starts to run again, and as it ends. */
  export interface Observer {
    /** The element that the cell's output is in. */
    _node?: Element;
    pending?: () => void;
    fulfilled?: () => void;
    rejected?: (error: unknown) => void;
  }
  export interface Module {
    variable: (this: Module, observer?: Observer | boolean, options?: object) => unknown;
  }
  export class Runtime {
    module(): Module;
  }
}

declare module "@observablehq/framework/dist/loader.js" {
  export const defaultInterpreters: Record<string, string[]>;
  export class LoaderResolver {
    constructor(config: { root: string; interpreters: Record<string, string[]> });
    find(path: string): { load(options: object, effects: object): Promise<string> } | undefined;
    watchFiles: () => { close(): unknown };
    loadPage?: () => Promise<unknown>;
    watchPage: (
      this: LoaderResolver,
      path: string,
      listener: (event: "change") => Promise<void>,
    ) => { close(): unknown };
  }
}
