import { z } from "zod";
import { parseJsonFile, versionSchema } from "../../files/json-file.js";
import { InputError, messageOf } from "../../input-error.js";
import { parseColumn } from "./column.js";
import { layoutOf } from "./layout.js";
import type { Mapping } from "./mapping.js";

const schema = z.strictObject({
  version: versionSchema,
  description: z.string().optional(),
  /** Its paths start from the file's own folder. */
  dbc: z.array(z.string()).optional(),
  columns: z.record(z.string(), z.string()).default({}),
  emptyIf: z.array(z.string()).optional(),
  only: z.array(z.string()).optional(),
  deriveRate: z.boolean().optional(),
  join: z.boolean().optional(),
});

export function parseMappingFile(file: string, text: string): Mapping {
  const { dbc, columns, emptyIf, only, deriveRate, join } = parseJsonFile(file, text, schema);
  const pairs = Object.entries(columns).map((pair) => pair.join("="));
  const mapping = { dbc, columns: pairs, emptyIf, only, deriveRate, join };
  try {
    layoutOf(mapping);
  } catch (error) {
    throw new InputError(`${file}: ${messageOf(error)}`);
  }
  return mapping;
}

export function mappingFileOf(mapping: Mapping): string {
  const { dbc, columns = [], emptyIf, only, deriveRate, join } = mapping;
  const pairs = columns.map((text) => [parseColumn(text).name, text.slice(text.indexOf("=") + 1)]);
  const content: z.input<typeof schema> = {
    version: 1,
    dbc: dbc?.length ? dbc : undefined,
    columns: Object.fromEntries(pairs) as Record<string, string>,
    emptyIf: emptyIf?.length ? emptyIf : undefined,
    only: only?.length ? only : undefined,
    deriveRate: deriveRate || undefined,
    join: join || undefined,
  };
  return `${JSON.stringify(content, null, 2)}\n`;
}
