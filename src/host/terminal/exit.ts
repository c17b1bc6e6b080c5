import { inspect } from "node:util";
import { InputError } from "../../lib/input-error.js";
import { OutputClosed, remark } from "./print.js";
import { streams } from "./streams.js";

export const BAD_INPUT = 2;

let exitingOnPurpose = false;

/** Does not wait for timers or sockets that a user's arbiter has left open. */
export function exit(code = process.exitCode): never {
  exitingOnPurpose = true;
  process.exit(code);
}

/** A closed pipe leaves the verdict as it is. Anything but an InputError is a bug, with a stack. */
export function exitWithError(error: unknown): never {
  if (error instanceof OutputClosed) exit();
  if (error instanceof InputError) remark(`error: ${error.message}`);
  else streams.error(`${inspect(error)}\n`);
  exit(BAD_INPUT);
}

/** A user's arbiter may call process.exit(0), and that must not read as a pass. */
export function forbidOtherExits(): void {
  process.on("uncaughtException", exitWithError);
  process.on("exit", () => {
    if (exitingOnPurpose) return;
    remark("error: the arbiter ended the process or never loaded, so there is no result");
    process.exitCode = BAD_INPUT;
  });
}
