import { markdownTable } from "markdown-table";
import { printable, printableLines } from "./printable.js";

/** A report is a list of these, which print as plain text or as Markdown. */
export type Block =
  | { title: string }
  | { lines: string[] }
  | { list: string[] }
  | { table: string[][] }
  | { commands: string[] };

const isEmpty = (block: Block): boolean =>
  "table" in block
    ? block.table.length < 2
    : Object.values<string | string[]>(block)[0].length === 0;

function asText(block: Block): string {
  if ("title" in block) return printable(block.title);
  if ("lines" in block) return block.lines.map(printable).join("\n");
  if ("list" in block) return block.list.map((item) => `- ${printableLines(item)}`).join("\n");
  if ("commands" in block) return block.commands.map((line) => `  ${printable(line)}`).join("\n");
  // An aligned Markdown table reads well in a terminal once its outer bars are gone.
  const cells = block.table.map((row) => row.map(printable));
  return markdownTable(cells, { delimiterStart: false, delimiterEnd: false });
}

const escaped = (text: string): string => printable(text).replace(/[\\`*_[\]<>|&#@~$]/g, "\\$&");

function asMarkdown(block: Block): string {
  if ("title" in block) return `### ${escaped(block.title)}`;
  if ("lines" in block) return block.lines.map(escaped).join("\\\n");
  if ("list" in block) return block.list.map((item) => `- ${escaped(item)}`).join("\n");
  if ("commands" in block) return block.commands.map((line) => `    ${printable(line)}`).join("\n");
  return markdownTable(block.table.map((row) => row.map(escaped)));
}

export function renderDocument(blocks: readonly Block[], format = "text"): string {
  return blocks
    .filter((block) => !isEmpty(block))
    .map(format === "markdown" ? asMarkdown : asText)
    .join("\n\n");
}
