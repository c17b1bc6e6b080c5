import { access } from "node:fs/promises";
import { fileURLToPath, pathToFileURL } from "node:url";
import { isMainThread } from "node:worker_threads";
import type { ArbiterFactory } from "../../lib/arbiters/factory.js";
import { userArbiter } from "../../lib/arbiters/user-arbiter.js";
import { InputError, messageOf } from "../../lib/input-error.js";
import { fileError, noteInput } from "../files.js";
import { exitWithError } from "../terminal/exit.js";
import { divertPrinting } from "../terminal/streams.js";

interface Module {
  default?: Module;
  parameters?: unknown;
}

/** Loads a user's TypeScript or JavaScript arbiter. */
export async function importArbiter(file: string, timeoutS: number): Promise<ArbiterFactory> {
  await access(file).catch((error: unknown) => {
    throw fileError("read", file, error);
  });
  noteInput(file);
  divertPrinting();
  // In a worker thread, a stray error is reported as the death of that worker.
  if (isMainThread) {
    process.prependListener("uncaughtException", (error) =>
      exitWithError(new InputError(`${file} threw outside step: ${messageOf(error)}`)),
    );
  }
  const module = await within(timeoutS, load(file)).catch((error: unknown) => {
    throw new InputError(`cannot load ${file}: ${messageOf(error).replaceAll("\n", " ")}`);
  });
  // Outside an ES module package the file is compiled to CommonJS, which nests its exports.
  const exported = module.default?.default ? module.default : module;
  return userArbiter(file, exported.default, exported.parameters);
}

async function load(file: string): Promise<Module> {
  const { tsImport } = await import("tsx/esm/api");
  const onImport = (url: string): void => {
    if (url.startsWith("file:")) noteInput(fileURLToPath(url));
  };
  const options = { parentURL: import.meta.url, onImport };
  return (await tsImport(pathToFileURL(file).href, options)) as Module;
}

function within<Value>(timeoutS: number, loading: Promise<Value>): Promise<Value> {
  return new Promise((resolve, reject) => {
    const late = new Error(`it did not finish loading within ${timeoutS} s`);
    const timer = setTimeout(reject, timeoutS * 1000, late);
    loading.then(resolve, reject).finally(() => clearTimeout(timer));
  });
}
