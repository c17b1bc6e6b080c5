import { setImmediate as breathe } from "node:timers/promises";
import { setFlagsFromString } from "node:v8";
import { messageOf } from "../../lib/input-error.js";
import { resultIn, TaskRunner, type AnyTask, type Reply, type Threads } from "./tasks.js";
import { threadEntry } from "./thread-entry.js";

/** This thread hands out tasks only between two of its own, so each worker holds a spare. */
const TASKS_IN_HAND = 2;

/** This thread is one of them: it is already warm, and its results need no copying. */
export async function startThreads(count: number): Promise<Threads> {
  const here = thisThread();
  if (count === 1) return here;
  const workers = await workerThreads(count - 1);
  const places = (each: number): Threads[] => Array<Threads>(each * (count - 1)).fill(workers);
  return sharedAmong([...places(1), here, ...places(TASKS_IN_HAND - 1)]);
}

/** For arbiters in shared libraries, which this process never loads. */
export async function startProcesses(count: number): Promise<Threads> {
  const { libraryWorker } = await import("./processes.js");
  return sharedAmong(Array.from({ length: count }, libraryWorker));
}

/** @param free A place for each task that can be in hand. Every taker has one before any has two. */
function sharedAmong(free: Threads[]): Threads {
  const takers = new Set(free);
  const waiting: ((threads: Threads) => void)[] = [];
  return {
    async run(task) {
      const taker = free.shift() ?? (await new Promise<Threads>((take) => waiting.push(take)));
      const result = await taker.run(task);
      const next = waiting.shift();
      if (next) next(taker);
      else free.push(taker);
      return result;
    },
    close() {
      waiting.length = 0;
      for (const taker of takers) taker.close();
    },
  };
}

function thisThread(): Threads {
  const runner = new TaskRunner();
  return {
    // The pauses let tasks out to the workers, and their replies and an arbiter's stray errors in.
    async run(task) {
      await breathe();
      return breathe(await runner.run(task));
    },
    close: () => runner.close(),
  };
}

async function workerThreads(count: number): Promise<Threads> {
  const { Piscina } = await import("piscina");
  // With a thread on every core, the collector would only wait for helpers that have none.
  setFlagsFromString("--no-parallel-scavenge");
  const pool = new Piscina<AnyTask, Reply>({
    ...threadEntry("./worker"),
    minThreads: count,
    maxThreads: count,
    concurrentTasksPerWorker: TASKS_IN_HAND,
    atomics: "disabled",
  });
  const died = (error: unknown): Reply => ({
    inputError: `a worker died, so there is no result: ${messageOf(error)}`,
  });
  let idleDeath: Reply | undefined;
  pool.on("error", (error) => (idleDeath ??= died(error)));
  return {
    async run(task) {
      const finished = await pool.run(task).catch(died);
      return resultIn(idleDeath ?? finished);
    },
    close: () => void pool.destroy(),
  };
}
