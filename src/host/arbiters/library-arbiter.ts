// An arbiter in a shared library. It can take its process down, so only library-process.ts loads this.
import { existsSync, readFileSync, realpathSync } from "node:fs";
import { resolve } from "node:path";
import koffi, { type LibraryHandle } from "koffi";
import { declaredParameters } from "../../lib/arbiters/declared-parameters.js";
import type { ArbiterFactory, ExplainingArbiter } from "../../lib/arbiters/factory.js";
import { resolveTable, type SettingTable } from "../../lib/guardian/setting-table.js";
import { InputError, messageOf } from "../../lib/input-error.js";
import { LibraryMemory, MAX_PARAMETERS } from "./library-memory.js";

const ABI_VERSION = 1;
const TRAITS = { allLanes: 1, needsEgo: 2, noGlobals: 4 };

const POINTER = koffi.pointer("void");
const INFO = koffi.struct({
  abiVersion: "uint32",
  traits: "uint32",
  parameterCount: "uint32",
  parameters: POINTER,
});
const PARAMETER = koffi.struct({
  name: "str",
  default: "double",
  min: "double",
  max: "double",
  unit: "str",
  integer: "int32",
});

type TypeSpec = string | typeof POINTER;
type Pointer = bigint | null;
type Parameter = { name: string | null; unit: string | null; integer: number };

/** A library as it is just after loading, with its globals untouched. */
class Library {
  readonly create: (parameters: Pointer) => Pointer;
  readonly step: (...args: [Pointer, Pointer, number, Pointer, Pointer]) => number;
  readonly destroy: (state: Pointer) => void;
  readonly handle: LibraryHandle;

  constructor(private readonly file: string) {
    try {
      // A bare name would be looked for among the system's libraries.
      this.handle = koffi.load(resolve(file));
    } catch (error) {
      throw new InputError(`cannot load ${file}: ${messageOf(error)}`);
    }
    this.create = this.symbol("guardian_create", POINTER, [POINTER]);
    this.step = this.symbol("guardian_step", "int32", [
      POINTER,
      POINTER,
      "uint32",
      POINTER,
      POINTER,
    ]);
    this.destroy = this.symbol("guardian_destroy", "void", [POINTER]);
  }

  describe(): Pointer {
    return this.symbol<() => Pointer>("guardian_describe", POINTER, [])();
  }

  private symbol<Call>(name: string, returns: TypeSpec, args: TypeSpec[]): Call {
    try {
      return this.handle.func(name, returns, args) as Call;
    } catch {
      throw new InputError(`${this.file} does not export ${name}; include/guardian.h declares it`);
    }
  }
}

function describe(file: string): { traits: number; parameters: SettingTable | undefined } {
  const library = new Library(file);
  const address = library.describe();
  if (address === null) throw new InputError(`${file}: guardian_describe returned NULL`);
  const version = koffi.decode(address, "uint32") as number;
  if (version !== ABI_VERSION) {
    throw new InputError(
      `${file} is built for ABI version ${version}, and this guardian has version ${ABI_VERSION}; build it again with this include/guardian.h`,
    );
  }
  const info = koffi.decode(address, INFO) as Record<"traits" | "parameterCount", number> & {
    parameters: Pointer;
  };
  const { traits, parameterCount: count } = info;
  if (traits >= 2 * TRAITS.noGlobals) {
    throw new InputError(`${file} has traits of ${traits}, which this guardian does not know`);
  }
  if (count > MAX_PARAMETERS || (count > 0 && info.parameters === null)) {
    throw new InputError(
      `${file}: parameter_count must be that of parameters, and at most ${MAX_PARAMETERS}`,
    );
  }
  const listed = count > 0 ? (koffi.decode(info.parameters, PARAMETER, count) as Parameter[]) : [];
  library.handle.unload();
  const names = listed.map(({ name }) => name ?? "");
  // Values go by their places, and an object would put a name such as "2" first.
  if (new Set(names).size < count || !names.every((name) => /^[a-z][\w.-]*$/i.test(name))) {
    throw new InputError(
      `${file}: each parameter needs a name of its own, which starts with a letter`,
    );
  }
  const entries = listed.map((one, i) => [
    names[i],
    { ...one, unit: one.unit ?? "", integer: one.integer !== 0 },
  ]);
  return { traits, parameters: declaredParameters(file, Object.fromEntries(entries)) };
}

const MAPS = "/proc/self/maps";

/** Only Linux says. */
const isMapped = (file: string): boolean =>
  existsSync(MAPS) && readFileSync(MAPS, "utf8").includes(`${realpathSync(file)}\n`);

/** Libraries that stayed in memory when they were unloaded, as C++ often does. */
export const neverUnloaded = new Set<string>();

const memory = new LibraryMemory();
/** One library at a time, and its one arbiter. */
let loaded: Library | undefined;
let state: Pointer | undefined;

function endRun(): void {
  if (state !== undefined) loaded?.destroy(state);
  state = undefined;
}

/** After each task, so that no task's result depends on which others this process did. */
export function unload(): void {
  endRun();
  loaded?.handle.unload();
  loaded = undefined;
}

function startRun(file: string, traits: number, values: readonly number[]): ExplainingArbiter {
  const library = (loaded ??= new Library(file));
  const own = (state = library.create(memory.holdParameters(values)));
  return {
    allLanes: (traits & TRAITS.allLanes) !== 0,
    needsEgo: (traits & TRAITS.needsEgo) !== 0,
    step(reports, ego, status) {
      memory.write(reports, ego, status);
      const { car, answerAddress } = memory;
      return memory.read(
        library.step(own, memory.reports.address, reports.length, car.address, answerAddress),
      );
    },
  };
}

/** @param notePlace Is told what the library is about to do, for the message if it crashes. */
export function libraryArbiter(file: string, notePlace: (place: string) => void): ArbiterFactory {
  notePlace(`${file} crashed as it was loaded`);
  const { traits, parameters } = describe(file);
  if (isMapped(file)) neverUnloaded.add(file);
  const given = (changes?: object): ArbiterFactory => {
    const values = Object.values(resolveTable(parameters ?? {}, changes));
    return {
      name: file,
      parameters,
      tuned: parameters && given,
      beforeRun(runName) {
        // Loading afresh keeps a global from carrying anything from one run into the next.
        if (traits & TRAITS.noGlobals) endRun();
        else unload();
        notePlace(`${file} crashed in ${runName}`);
      },
      create: () => startRun(file, traits, values),
    };
  };
  return given();
}
