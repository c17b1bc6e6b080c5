import { Console } from "node:console";
import { access } from "node:fs/promises";
import { pathToFileURL } from "node:url";
import { isMainThread } from "node:worker_threads";
import type { ArbiterFactory } from "../../lib/arbiters/factory.js";
import { userArbiter } from "../../lib/arbiters/user-arbiter.js";
import { InputError, messageOf } from "../../lib/input-error.js";
import { exitWithError } from "../terminal/exit.js";
import { fileError } from "../files.js";

interface Module {
  default?: Module;
}

/** Loads a user's TypeScript or JavaScript arbiter. */
export async function importArbiter(file: string): Promise<ArbiterFactory> {
  await access(file).catch((error: unknown) => {
    throw fileError("read", file, error);
  });
  // What the arbiter logs must not end up inside a result.
  globalThis.console = new Console(process.stderr);
  // In a worker thread, a stray error is reported as the death of that worker.
  if (isMainThread) {
    process.prependListener("uncaughtException", (error) =>
      exitWithError(new InputError(`${file} threw outside step: ${messageOf(error)}`)),
    );
  }
  const { tsImport } = await import("tsx/esm/api");
  const module = (await tsImport(pathToFileURL(file).href, import.meta.url).catch(
    (error: unknown) => {
      throw new InputError(`cannot load ${file}: ${messageOf(error).replaceAll("\n", " ")}`);
    },
  )) as Module;
  // Outside an ES module package the file is compiled to CommonJS, which nests its default export.
  return userArbiter(file, module.default?.default ?? module.default);
}
