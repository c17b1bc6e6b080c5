import { toJson } from "../../src/lib/files/json.js";

/** Users' text must not be able to move the cursor or recolour the terminal. */
export const printable = (text: string): string => text.replace(/\p{Cc}/gu, "\uFFFD");

export function print(text: string): void {
  process.stdout.write(`${text}\n`);
}

export const printJson = (value: unknown): void => print(toJson(value));

export function warn(message: string): void {
  process.stderr.write(`warning: ${printable(message)}\n`);
}
