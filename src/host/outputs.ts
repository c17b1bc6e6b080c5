import { constants, createReadStream } from "node:fs";
import { access, mkdtemp, open, realpath, rename, rm, stat, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { basename, dirname, join } from "node:path";
import { InputError } from "../lib/input-error.js";
import { claimed, fileError, isInput, startOf } from "./files.js";

const ANY_WRITE_BIT = 0o222;

/** What a command writes, and how to know an earlier one by the start of its file. */
export interface OutputKind {
  name: string;
  isOne(start: string): boolean;
}

/** For a kind that has a reader: it is one if it opens. */
export const readBy = (
  name: string,
  parse: (file: string, text: string) => unknown,
): OutputKind => ({
  name,
  isOne(start) {
    try {
      return !!parse(name, start);
    } catch {
      return false;
    }
  },
});

export type Write = (data: string | Uint8Array) => Promise<void>;

/** A file that may be written. Claim it once the inputs have been read, and before the work starts. */
export class Output {
  private constructor(
    private readonly file: string,
    /** With links followed. */
    private readonly target: string,
  ) {}

  /** Throws if writing would fail, or would destroy anything but an earlier output of this kind. */
  static async claim(file: string, kind: OutputKind, force = false): Promise<Output> {
    const refuse = (why: string): InputError => new InputError(`cannot write ${file}: ${why}`);
    try {
      const old = await stat(file, { bigint: true }).catch(() => undefined);
      // Renaming onto a device, a pipe or a link would destroy it.
      if (old && !old.isFile()) throw refuse("not an ordinary file");
      if (old && isInput(old)) throw refuse("this command also reads it; name another file");
      // Renaming takes no notice of a file's own permissions, and nor does root.
      if (old && !(Number(old.mode) & ANY_WRITE_BIT)) throw refuse("it is read-only");
      const target = old
        ? await realpath(file)
        : join(await realpath(dirname(file)), basename(file));
      for (const path of [dirname(target), ...(old ? [target] : [])])
        await access(path, constants.W_OK);
      if (claimed.has(target)) throw new InputError(`cannot write two results to ${file}`);
      const start = old && !force ? await startOf(file) : "";
      if (start.trim() !== "" && !kind.isOne(start)) {
        throw refuse(
          `it is not an earlier ${kind.name}; name another file, or replace it with --force`,
        );
      }
      claimed.add(target);
      return new Output(file, target);
    } catch (error) {
      throw fileError("write", file, error);
    }
  }

  /** Takes the file's place only once it is whole, so a failure leaves the old one as it was. */
  async replace(content: string | AsyncIterable<Uint8Array>): Promise<void> {
    const { file, target } = this;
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

  /** For output that takes long to make. It gathers elsewhere, so Ctrl-C leaves nothing by the file. */
  async spool<Result>(fill: (write: Write) => Promise<Result>): Promise<Result> {
    const fail = (error: unknown): never => {
      throw fileError("write", this.file, error);
    };
    const folder = await mkdtemp(join(tmpdir(), "guardian-")).catch(fail);
    const path = join(folder, "spool");
    try {
      const spool = await open(path, "wx").catch(fail);
      const result = await fill((data) => spool.writeFile(data).catch(fail)).finally(() =>
        spool.close(),
      );
      await this.replace(createReadStream(path));
      return result;
    } finally {
      await rm(folder, { recursive: true, force: true });
    }
  }
}
