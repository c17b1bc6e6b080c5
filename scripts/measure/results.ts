// Measures the tables of docs/results.md through the compiled command, and rewrites them in place.
// Usage: npm run results -- [--check | --print] [TABLE...]
import { readFileSync, writeFileSync } from "node:fs";
import { parseArgs } from "node:util";
import { markdownTable } from "markdown-table";
import { format, resolveConfig } from "prettier";
import { REAL_DATA_TABLES } from "./results/real-data.js";
import { SIMULATED_TABLES } from "./results/simulated.js";

const PAGE = "docs/results.md";

const { values: flags, positionals } = parseArgs({
  options: { check: { type: "boolean" }, print: { type: "boolean" } },
  allowPositionals: true,
});
const data = process.env.GUARDIAN_DATA;
const tables: Record<string, (data: string) => string[][]> = {
  ...SIMULATED_TABLES,
  ...(data ? REAL_DATA_TABLES : {}),
};
const names = positionals.length > 0 ? positionals : Object.keys(tables);

const unknown = names.find((name) => !Object.hasOwn(tables, name));
if (unknown !== undefined) {
  console.error(
    Object.hasOwn(REAL_DATA_TABLES, unknown)
      ? `error: set GUARDIAN_DATA to the data folder; ${PAGE} gives its layout`
      : `error: there is no table ${unknown}; choose from ${Object.keys(tables).join(", ")}`,
  );
  process.exit(2);
}
if (!data && positionals.length === 0) {
  console.error("warning: without GUARDIAN_DATA, the tables of real data are left as they are");
}

async function withTable(page: string, name: string, table: string): Promise<string> {
  const place = new RegExp(`(<!-- ${name} -->\n).*?(<!-- end -->)`, "s");
  if (!place.test(page)) throw new Error(`${PAGE} has no place marked <!-- ${name} -->`);
  const filled = page.replace(place, (_, start, end) => `${start}\n${table}\n\n${end}`);
  return format(filled, { ...(await resolveConfig(PAGE)), filepath: PAGE });
}

for (const name of names) {
  const table = markdownTable(tables[name](data ?? ""));
  console.log(`${name}\n\n${table}\n`);
  if (flags.print) continue;
  const page = readFileSync(PAGE, "utf8");
  const fresh = await withTable(page, name, table);
  if (!flags.check) writeFileSync(PAGE, fresh);
  else if (fresh !== page) {
    console.error(`${PAGE} has other figures for ${name}: run npm run results`);
    process.exitCode = 1;
  }
}
