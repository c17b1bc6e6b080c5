import { Console } from "node:console";
import { writeSync } from "node:fs";
import { Writable } from "node:stream";

const [STDOUT, STDERR] = [1, 2];
const PAUSE_MS = 1;
const neverWoken = new Int32Array(new SharedArrayBuffer(4));

/** Node's own streams drop the rest of a short write to a file, and whatever is queued at exit. */
function writeAll(fd: number, data: string | Uint8Array): void {
  const bytes = typeof data === "string" ? Buffer.from(data) : data;
  for (let written = 0; written < bytes.length;) {
    try {
      written += writeSync(fd, bytes, written);
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== "EAGAIN") throw error;
      Atomics.wait(neverWoken, 0, 0, PAUSE_MS);
    }
  }
}

/** Standard output and standard error, from any thread. A write is whole when it returns. */
export const streams = {
  out: (data: string | Uint8Array): void => writeAll(STDOUT, data),
  error(data: string | Uint8Array): void {
    try {
      writeAll(STDERR, data);
    } catch {
      // There is nowhere left to say so, and the result may still get out.
    }
  },
};

/** Sends all that this thread's other code prints to standard error, so none ends up in a result. */
export function divertPrinting(): void {
  const diverted = new Writable({
    write(chunk: Buffer, _encoding, done) {
      streams.error(chunk);
      done();
    },
  });
  Object.assign(diverted, { fd: STDERR });
  for (const stream of [process.stdout, process.stderr])
    stream.write = diverted.write.bind(diverted);
  globalThis.console = new Console(diverted);
}
