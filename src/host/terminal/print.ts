import { toJson } from "../../lib/files/json.js";
import { renderDocument, type Block } from "../../lib/report/document.js";
import { junitOf, type TestCase } from "../../lib/report/junit.js";
import { printable } from "../../lib/report/printable.js";

export function print(text: string): void {
  process.stdout.write(`${text}\n`);
}

/** JSON.stringify escapes the first 32 control characters, and leaves these. */
const escapeControls = (json: string): string =>
  json.replace(/[\x7f-\x9f]/g, (control) => `\\u00${control.charCodeAt(0).toString(16)}`);

export const printJson = (value: unknown): void => print(escapeControls(toJson(value)));

export const printDocument = (blocks: readonly Block[], format?: string): void =>
  print(renderDocument(blocks, format));

export const printJunit = async (suite: string, cases: readonly TestCase[]): Promise<void> =>
  print(await junitOf(suite, cases));

export function warn(message: string): void {
  process.stderr.write(`warning: ${printable(message)}\n`);
}
