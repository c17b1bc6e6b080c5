import { fork, type ChildProcess } from "node:child_process";
import { closeSync, mkdtempSync, openSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { writeResult } from "../terminal/print.js";
import { resultIn, type AnyTask, type Reply, type Threads } from "./tasks.js";
import { threadEntry } from "./thread-entry.js";

const STDERR = 2;
/** A file in which the process keeps what to say if it dies. A message could be lost with it. */
export const PLACE_FD = 4;

/** A process is spent when it holds a library that will not unload, with that task's globals. */
type LastReply = Reply & { isSpent: boolean };
export type Message = LastReply | { printed: string | Uint8Array };

const children = new Set<ChildProcess>();

// One that is stuck inside a library would never notice that this process has gone.
process.once("SIGTERM", (signal) => {
  for (const child of children) child.kill("SIGKILL");
  process.kill(process.pid, signal);
});

/** An open file that has no name, so that nothing is left behind. */
function scratchFile(): number {
  const folder = mkdtempSync(join(tmpdir(), "guardian-"));
  const fd = openSync(join(folder, "place"), "w+");
  rmSync(folder, { recursive: true });
  return fd;
}

/** One process of library-process.ts. */
class LibraryProcess {
  private readonly child: ChildProcess;
  private answer: ((reply: LastReply) => void) | undefined;
  private death: LastReply | undefined;

  constructor() {
    const place = scratchFile();
    const { filename, argv, execArgv } = threadEntry("./library-process");
    const child = (this.child = fork(fileURLToPath(filename), argv, {
      execArgv,
      serialization: "advanced",
      stdio: ["ignore", STDERR, STDERR, "ipc", place],
    }));
    children.add(child);
    child.on("message", (message: Message) =>
      "printed" in message ? writeResult(message.printed) : this.answer?.(message),
    );
    // A task that cannot be sent is answered when the process closes.
    child.on("error", () => undefined);
    child.on("close", (code, signal) => {
      const what = readFileSync(place, "utf8").split("\0")[0] || "a worker died";
      const how = signal ?? `exit code ${code}`;
      closeSync(place);
      children.delete(child);
      this.death = { inputError: `${what} (${how}), so there is no result`, isSpent: true };
      this.answer?.(this.death);
    });
  }

  async ask(task: AnyTask): Promise<LastReply> {
    if (this.death) return this.death;
    this.child.send(task);
    const reply = await new Promise<LastReply>((answer) => (this.answer = answer));
    this.answer = undefined;
    return reply;
  }

  end(): void {
    if (this.answer) this.child.kill("SIGKILL");
    else if (this.child.connected) this.child.disconnect();
  }
}

/** Takes one task at a time, and starts another process when one is spent. */
export function libraryWorker(): Threads {
  let current: LibraryProcess | undefined;
  return {
    async run(task) {
      const reply = await (current ??= new LibraryProcess()).ask(task);
      if (reply.isSpent) current = void current.end();
      return resultIn(reply);
    },
    close: () => current?.end(),
  };
}
