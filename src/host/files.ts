import { createReadStream } from "node:fs";
import { open, realpath, rename, rm, stat, writeFile } from "node:fs/promises";
import { buffer } from "node:stream/consumers";
import { getSystemErrorMap } from "node:util";
import { InputError } from "../lib/input-error.js";

/** For files that are read whole: settings, scenarios, references and crash tables. */
const MAX_WHOLE_FILE_BYTES = 16_000_000;

/** The operating system's complaint as a message. Any other error passes unchanged. */
export function fileError(action: string, file: string, error: unknown): unknown {
  const cause = getSystemErrorMap().get((error as NodeJS.ErrnoException).errno ?? 0)?.[1];
  return cause ? new InputError(`cannot ${action} ${file}: ${cause}`) : error;
}

export async function readText(file: string): Promise<string> {
  try {
    // A pipe has no size to ask for, so it is the reading that stops at the limit.
    const bytes = await buffer(createReadStream(file, { end: MAX_WHOLE_FILE_BYTES }));
    if (bytes.length > MAX_WHOLE_FILE_BYTES) throw new InputError(`${file} is over 16 MB`);
    return new TextDecoder().decode(bytes);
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

/**
 * Takes the place of `file` only on success, so a failure leaves the old one whole. A path that
 * cannot be written is refused before `fill` starts.
 */
export async function replaceFile<Result>(
  file: string,
  fill: (write: Write) => Promise<Result>,
): Promise<Result> {
  const fail = (error: unknown): never => {
    throw fileError("write", file, error);
  };
  const old = await stat(file).catch(() => undefined);
  // Renaming onto a device, a pipe or a link would destroy it.
  if (old && !old.isFile()) throw new InputError(`cannot write ${file}: not an ordinary file`);
  const target = old ? await realpath(file).catch(fail) : file;
  const partial = `${target}.${process.pid}.partial`;
  const spool = await open(partial, "wx+").catch(fail);
  try {
    // With no name while it fills, it leaves nothing behind however the process ends.
    await rm(partial);
    const result = await fill((data) => spool.writeFile(data).catch(fail));
    const content = spool.createReadStream({ start: 0 });
    await writeFile(partial, content, { flag: "wx", mode: old?.mode }).catch(fail);
    await rename(partial, target).catch(fail);
    return result;
  } finally {
    await spool.close();
    await rm(partial, { force: true });
  }
}

export const writeText = (file: string, text: string): Promise<void> =>
  replaceFile(file, (write) => write(text));
