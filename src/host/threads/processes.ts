import { fork, type ChildProcess } from "node:child_process";
import { closeSync, mkdtempSync, openSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { writeResult } from "../terminal/print.js";
import { resultIn, type Reply, type Threads } from "./tasks.js";
import { threadEntry } from "./thread-entry.js";

const STDERR = 2;
/** A file in which the process keeps what to say if it dies. A message could be lost with it. */
export const PLACE_FD = 4;

export type Message = Reply | { printed: string | Uint8Array };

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

/** One process of library-process.ts. It answers its tasks in order. */
export function libraryProcess(): Threads {
  const place = scratchFile();
  const { filename, argv, execArgv } = threadEntry("./library-process");
  const child = fork(fileURLToPath(filename), argv, {
    execArgv,
    serialization: "advanced",
    stdio: ["ignore", STDERR, STDERR, "ipc", place],
  });
  const waiting: ((reply: Reply) => void)[] = [];
  let death: Reply | undefined;

  children.add(child);
  child.on("message", (message: Message) =>
    "printed" in message ? writeResult(message.printed) : waiting.shift()?.(message),
  );
  // A task that cannot be sent is answered when the process closes.
  child.on("error", () => undefined);
  child.on("close", (code, signal) => {
    const what = readFileSync(place, "utf8").split("\0")[0] || "a worker died";
    closeSync(place);
    children.delete(child);
    death = { inputError: `${what} (${signal ?? `exit code ${code}`}), so there is no result` };
    for (const answer of waiting.splice(0)) answer(death);
  });

  return {
    async run(task) {
      if (death) return resultIn(death);
      child.send(task);
      return resultIn(await new Promise<Reply>((answer) => waiting.push(answer)));
    },
    close() {
      if (waiting.length > 0) child.kill("SIGKILL");
      else if (child.connected) child.disconnect();
    },
  };
}
