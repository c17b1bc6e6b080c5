import { InputError } from "../../lib/input-error.js";
import { printable } from "../../lib/report/printable.js";

export const BAD_INPUT = 2;

let exitingOnPurpose = false;

export function exit(code = process.exitCode): never {
  exitingOnPurpose = true;
  process.exit(code);
}

/** Anything but an InputError is a bug, and keeps its stack. */
export function exitWithError(error: unknown): never {
  console.error(error instanceof InputError ? `error: ${printable(error.message)}` : error);
  exit(BAD_INPUT);
}

/** Waits for the output, but not for timers or sockets that a user's arbiter has left open. */
export function exitWhenWritten(): void {
  process.stdout.write("", () => process.stderr.write("", () => setImmediate(() => exit())));
}

/** A user's arbiter may call process.exit(0), and that must not read as a pass. */
export function forbidOtherExits(): void {
  process.on("uncaughtException", exitWithError);
  process.on("exit", () => {
    if (exitingOnPurpose) return;
    console.error("error: the arbiter ended the process or never loaded, so there is no result");
    process.exitCode = BAD_INPUT;
  });
}
