import { toJson } from "../../src/lib/files/json.js";

/** Users' text must not be able to move the cursor or recolour the terminal. */
export const printable = (text: string): string => text.replace(/\p{Cc}/gu, "\uFFFD");

export function print(text: string): void {
  process.stdout.write(`${text}\n`);
}

/** JSON.stringify escapes the first 32 control characters, and leaves these. */
const escapeControls = (json: string): string =>
  json.replace(/[\x7f-\x9f]/g, (control) => `\\u00${control.charCodeAt(0).toString(16)}`);

export const printJson = (value: unknown): void => print(escapeControls(toJson(value)));

export function warn(message: string): void {
  process.stderr.write(`warning: ${printable(message)}\n`);
}
