import { createReadStream, rmSync } from "node:fs";
import { open, readFile, rename, stat } from "node:fs/promises";
import { getSystemErrorMap } from "node:util";
import { InputError } from "../src/lib/input-error.js";

/** For files that are read whole: settings, scenarios, references and crash tables. */
const MAX_WHOLE_FILE_BYTES = 16_000_000;

/** The operating system's complaint as a message. Any other error passes unchanged. */
export function fileError(action: string, file: string, error: unknown): unknown {
  const cause = getSystemErrorMap().get((error as NodeJS.ErrnoException).errno ?? 0)?.[1];
  return cause ? new InputError(`cannot ${action} ${file}: ${cause}`) : error;
}

export async function readText(file: string): Promise<string> {
  try {
    if ((await stat(file)).size > MAX_WHOLE_FILE_BYTES)
      throw new InputError(`${file} is over 16 MB`);
    return new TextDecoder().decode(await readFile(file));
  } catch (error) {
    throw fileError("read", file, error);
  }
}

export async function* streamText(file: string): AsyncGenerator<string> {
  try {
    yield* createReadStream(file, "utf8");
  } catch (error) {
    throw fileError("read", file, error);
  }
}

export type Write = (data: string | Uint8Array) => Promise<void>;

/** Writes beside `file` and takes its place only on success, so a failure leaves the old one whole. */
export async function replaceFile<Result>(
  file: string,
  fill: (write: Write) => Promise<Result>,
): Promise<Result> {
  const partial = `${file}.${process.pid}.partial`;
  const discard = (): void => rmSync(partial, { force: true });
  const interrupt = (signal: NodeJS.Signals): void => {
    discard();
    process.kill(process.pid, signal);
  };
  const fail = (error: unknown): never => {
    throw fileError("write", file, error);
  };
  const handle = await open(partial, "wx").catch(fail);
  process.once("SIGINT", interrupt).once("SIGTERM", interrupt);
  try {
    const result = await fill((data) => handle.writeFile(data).catch(fail));
    await handle.close();
    await rename(partial, file).catch(fail);
    return result;
  } finally {
    process.off("SIGINT", interrupt).off("SIGTERM", interrupt);
    await handle.close();
    discard();
  }
}

export const writeText = (file: string, text: string): Promise<void> =>
  replaceFile(file, (write) => write(text));
