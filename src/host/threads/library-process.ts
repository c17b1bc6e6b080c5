// A worker for arbiters in shared libraries. As a process it has globals of its own, and dies alone.
import { writeSync } from "node:fs";
import { InputError } from "../../lib/input-error.js";
import { Benches } from "../open-bench.js";
import { warn } from "../terminal/print.js";
import { streams } from "../terminal/streams.js";
import { PLACE_FD, type Message } from "./processes.js";
import { replyTo, TaskRunner, type AnyTask } from "./tasks.js";

const send = (message: Message): void => void process.send?.(message);
const notePlace = (place: string): void => void writeSync(PLACE_FD, `${place}\0`, 0);

// This process's own standard output goes to standard error, with whatever a library prints.
streams.out = (printed) => send({ printed });

const libraries = import("../arbiters/library-arbiter.js").catch((error: unknown) => {
  if ((error as NodeJS.ErrnoException).code !== "ERR_MODULE_NOT_FOUND") throw error;
  return undefined;
});

const runner = new TaskRunner(
  new Benches(async (file) => {
    const loaded = await libraries;
    if (!loaded) throw new InputError(`${file} needs the koffi package: npm install koffi`);
    return loaded.libraryArbiter(file, notePlace);
  }),
);

async function answer(task: AnyTask): Promise<void> {
  const reply = await replyTo(runner.run(task));
  const loaded = await libraries;
  loaded?.unload();
  notePlace("");
  const stuck = [...(loaded?.neverUnloaded ?? [])];
  // This job is done once for each library.
  for (const file of task.job === "parameters" ? stuck : []) {
    warn(
      `${file} cannot be unloaded, so its globals last from one run to the next unless guardian_create resets them; with GCC, build it with -fno-gnu-unique`,
    );
  }
  send({ ...reply, isSpent: stuck.length > 0 });
}

process.on("message", (task: AnyTask) => void answer(task));
process.on("disconnect", () => process.exit());
