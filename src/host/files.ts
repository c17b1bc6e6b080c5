import { createHash } from "node:crypto";
import { createReadStream, statSync, type BigIntStats } from "node:fs";
import { buffer } from "node:stream/consumers";
import { pipeline } from "node:stream/promises";
import { getSystemErrorMap } from "node:util";
import { InputError } from "../lib/input-error.js";

/** For files that are read whole: settings, scenarios, references and crash tables. */
export const MAX_WHOLE_FILE_BYTES = 16_000_000;

/** The operating system's complaint as a message. Any other error passes unchanged. */
export function fileError(action: string, file: string, error: unknown): unknown {
  const cause = getSystemErrorMap().get((error as NodeJS.ErrnoException).errno ?? 0)?.[1];
  return cause ? new InputError(`cannot ${action} ${file}: ${cause}`) : error;
}

/** By device and inode, so that a link or another spelling of the path is known too. */
const inputs = new Set<string>();
const identityOf = ({ dev, ino }: BigIntStats): string => `${dev}:${ino}`;

/** Keeps any output of this process from replacing the file. Returns whether it is an ordinary one. */
export function noteInput(file: string): boolean {
  try {
    const stats = statSync(file, { bigint: true });
    inputs.add(identityOf(stats));
    return stats.isFile();
  } catch {
    // What is not there cannot be replaced, and reading it will say so.
    return false;
  }
}

/** As `sha256sum` prints it. */
export async function hashOf(file: string): Promise<string> {
  noteInput(file);
  const hash = createHash("sha256");
  await pipeline(createReadStream(file), hash).catch((error: unknown) => {
    throw fileError("read", file, error);
  });
  return hash.digest("hex");
}

export const isInput = (stats: BigIntStats): boolean => inputs.has(identityOf(stats));

/** The real paths that this command is to write. */
export const claimed = new Set<string>();

/** A pipe has no size to ask for, so it is the reading that stops, one byte past the limit. */
const firstBytes = (file: string): Promise<Buffer> =>
  buffer(createReadStream(file, { end: MAX_WHOLE_FILE_BYTES }));

export const startOf = async (file: string): Promise<string> =>
  new TextDecoder().decode(await firstBytes(file));

export async function readText(file: string): Promise<string> {
  noteInput(file);
  try {
    const bytes = await firstBytes(file);
    if (bytes.length > MAX_WHOLE_FILE_BYTES) throw new InputError(`${file} is over 16 MB`);
    return new TextDecoder().decode(bytes);
  } catch (error) {
    throw fileError("read", file, error);
  }
}

/** For a process that runs one command after another. */
export function forgetFiles(): void {
  inputs.clear();
  claimed.clear();
}
