import { readdirSync, readFileSync, statSync } from "node:fs";
import { dirname, isAbsolute, join } from "node:path";
import { InputError } from "../lib/input-error.js";
import type { Files } from "../lib/openscenario/library.js";
import { OpenScenario, type Choices } from "../lib/openscenario/open.js";
import { fileError, MAX_WHOLE_FILE_BYTES, noteInput } from "./files.js";

function reading<Result>(path: string, read: () => Result): Result {
  try {
    return read();
  } catch (error) {
    throw fileError("read", path, error);
  }
}

const DISK: Files = {
  locate: (reference, from) => (isAbsolute(reference) ? reference : join(dirname(from), reference)),
  list: (folder) => reading(folder, () => readdirSync(folder).map((name) => join(folder, name))),
  read: (file) =>
    reading(file, () => {
      // One file names the next, and a pipe or a device among them might never end.
      const stats = statSync(file);
      if (!stats.isFile()) throw new InputError(`cannot read ${file}: not an ordinary file`);
      if (stats.size > MAX_WHOLE_FILE_BYTES) throw new InputError(`${file} is over 16 MB`);
      noteInput(file);
      return new TextDecoder().decode(readFileSync(file));
    }),
};

export const openScenarioFile = (file: string, choices: Choices): OpenScenario =>
  new OpenScenario(file, DISK, choices);
