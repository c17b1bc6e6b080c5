import { jsonPieces } from "../../lib/files/json.js";
import { renderDocument, type Block } from "../../lib/report/document.js";
import { junitOf, type TestSuite } from "../../lib/report/junit.js";
import { printableLines } from "../../lib/report/printable.js";
import { fileError } from "../files.js";
import { streams } from "./streams.js";

/** A reader such as `head` has had enough. */
export class OutputClosed extends Error {}

export function writeResult(data: string | Uint8Array): void {
  try {
    streams.out(data);
  } catch (error) {
    const closed = (error as NodeJS.ErrnoException).code === "EPIPE";
    throw closed ? new OutputClosed() : fileError("write", "the result", error);
  }
}

export const print = (text: string): void => writeResult(`${text}\n`);

/** JSON.stringify escapes the first 32 control characters, and leaves these. */
const escapeControls = (json: string): string =>
  json.replace(/[\x7f-\x9f]/g, (control) => `\\u00${control.charCodeAt(0).toString(16)}`);

export function printJson(value: unknown): void {
  for (const piece of jsonPieces(value)) writeResult(escapeControls(piece));
}

export const printDocument = (blocks: readonly Block[], format?: string): void =>
  print(renderDocument(blocks, format));

/** The ways to tell one kind of result, beside JSON. */
export interface Report<Result> {
  document(result: Result): Block[];
  junit?(result: Result): TestSuite[];
}

export async function printResult<Result>(
  result: Result,
  report: Report<Result>,
  format: string,
): Promise<void> {
  const tests = format === "junit" ? report.junit?.(result) : undefined;
  if (tests) print(await junitOf(tests));
  else if (format === "json") printJson(result);
  else printDocument(report.document(result), format);
}

/** For the reader, and not part of the result. */
export const remark = (text: string): void => streams.error(`${printableLines(text)}\n`);

export const warn = (message: string): void => remark(`warning: ${message}`);
