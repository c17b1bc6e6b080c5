import { constants, createReadStream, rmSync } from "node:fs";
import { access, mkdtemp, open, realpath, rename, rm, stat, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { basename, dirname, join } from "node:path";
import { InputError } from "../lib/input-error.js";
import { fileError, isInput } from "./files.js";

const ANY_WRITE_BIT = 0o222;

/** The real path to write to. Throws if writing there would fail, or would destroy something. */
export async function writableTarget(file: string): Promise<string> {
  const refuse = (why: string): InputError => new InputError(`cannot write ${file}: ${why}`);
  try {
    const old = await stat(file, { bigint: true }).catch(() => undefined);
    // Renaming onto a device, a pipe or a link would destroy it.
    if (old && !old.isFile()) throw refuse("not an ordinary file");
    if (old && isInput(old)) throw refuse("this command also reads it; name another file");
    // Renaming takes no notice of a file's own permissions, and nor does root.
    if (old && !(Number(old.mode) & ANY_WRITE_BIT)) throw refuse("it is read-only");
    const target = old ? await realpath(file) : join(await realpath(dirname(file)), basename(file));
    for (const path of [dirname(target), ...(old ? [target] : [])])
      await access(path, constants.W_OK);
    return target;
  } catch (error) {
    throw fileError("write", file, error);
  }
}

/** Refuses bad paths before the work starts. Call it once the inputs have been read. */
export async function checkOutputs(...files: (string | undefined)[]): Promise<void> {
  const named = files.filter((file) => file !== undefined);
  const targets = await Promise.all(named.map(writableTarget));
  const twice = named.find((_, index) => targets.indexOf(targets[index]) < index);
  if (twice) throw new InputError(`cannot write two results to ${twice}`);
}

/** Takes the place of `file` only once it is whole, so a failure leaves the old one as it was. */
export async function replaceFile(
  file: string,
  content: string | AsyncIterable<Uint8Array>,
): Promise<void> {
  const target = await writableTarget(file);
  const partial = `${target}.${process.pid}.partial`;
  try {
    const mode = (await stat(target).catch(() => undefined))?.mode;
    await writeFile(partial, content, { flag: "wx", mode });
    await rename(partial, target);
  } catch (error) {
    await rm(partial, { force: true });
    throw fileError("write", file, error);
  }
}

export type Write = (data: string | Uint8Array) => Promise<void>;

/** For output that takes long to make. It gathers elsewhere, so Ctrl-C leaves nothing by `file`. */
export async function spoolFile<Result>(
  file: string,
  fill: (write: Write) => Promise<Result>,
): Promise<Result> {
  const fail = (error: unknown): never => {
    throw fileError("write", file, error);
  };
  await writableTarget(file);
  const folder = await mkdtemp(join(tmpdir(), "guardian-")).catch(fail);
  const tidy = (): void => rmSync(folder, { recursive: true, force: true });
  const path = join(folder, "spool");
  const spool = await open(path, "wx").catch(fail);
  try {
    const result = await fill((data) => spool.writeFile(data).catch(fail)).finally(() =>
      spool.close(),
    );
    await replaceFile(file, createReadStream(path));
    return result;
  } finally {
    tidy();
  }
}
