/**
 * How to start a worker thread on a module, named from this folder and without its extension.
 * In a checkout the module is TypeScript, which a thread can load only by way of from-source.js.
 */
export function threadEntry(module: string): {
  filename: string;
  argv: string[];
  execArgv: string[];
} {
  const url = (path: string): string => new URL(path, import.meta.url).href;
  return import.meta.url.endsWith(".ts")
    ? { filename: url("./from-source.js"), argv: [url(`${module}.ts`)], execArgv: [] }
    : { filename: url(`${module}.js`), argv: [], execArgv: [] };
}
