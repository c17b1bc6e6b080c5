import { spawn } from "node:child_process";
import { createInterface } from "node:readline";
import { workerData, type MessagePort } from "node:worker_threads";

export interface BridgeData {
  command: string;
  /** Takes lines for the program, then null to end it. */
  port: MessagePort;
  /** Counts the events posted, so that the other thread can sleep on it. */
  posted: Int32Array;
}

export interface BridgeEvent {
  kind: "ready" | "line" | "fault" | "ended";
  text: string;
}

const MAX_UNASKED_BYTES = 65_536;
const EXIT_GRACE_MS = 500;

// The program gets a process group of its own, with a watchdog in it that reads a pipe from us.
// However we end, even by SIGKILL, the pipe closes and the watchdog kills the whole group.
const WITH_WATCHDOG = '(read _ <&3; kill -s KILL 0) >/dev/null 2>&1 & exec sh -c "$1" 3<&-';

const { command, port, posted } = workerData as BridgeData;
const child = spawn("sh", ["-c", WITH_WATCHDOG, "sh", command], {
  detached: true,
  stdio: ["pipe", "pipe", "inherit", "pipe"],
});
const { stdin, stdout } = child as typeof child & { stdin: object; stdout: object };
const killGroup = (): void => void child.stdio[3]?.destroy();
let bytesSinceRequest = 0;

function post(kind: BridgeEvent["kind"], text = ""): void {
  port.postMessage({ kind, text });
  Atomics.add(posted, 0, 1);
  Atomics.notify(posted, 0);
}

post("ready");
createInterface({ input: stdout }).on("line", (line) => post("line", line));
stdout.on("data", (data: Buffer) => {
  bytesSinceRequest += data.length;
  if (bytesSinceRequest <= MAX_UNASKED_BYTES) return;
  post("fault", `it wrote more than ${MAX_UNASKED_BYTES} bytes for one answer`);
  stdout.destroy();
});
// A program that has stopped reading is reported when it ends, or by the timeout.
stdin.on("error", () => undefined);
child.on("error", (error) => post("ended", `it could not be started: ${error.message}`));
child.on("exit", killGroup);
child.on("close", (code, signal) =>
  post("ended", signal ? `it was ended by ${signal}` : `it exited with code ${code}`),
);

port.on("message", (line: string | null) => {
  bytesSinceRequest = 0;
  if (line !== null) stdin.write(line);
  else {
    stdin.end();
    setTimeout(killGroup, EXIT_GRACE_MS);
  }
});
