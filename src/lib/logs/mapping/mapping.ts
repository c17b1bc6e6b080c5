import { columnsCalled } from "../../files/csv-columns.js";
import { InputError, quoted } from "../../input-error.js";
import { shellWord } from "../../shell-word.js";

/** How to read a recording that is not in the log format. Each part is an option of `replay`. */
export interface Mapping {
  /** Each is FIELD=COLUMN or FIELD=COLUMN:UNIT. An object's field may start with "radar." or "camera.". */
  columns?: string[];
  /** For a CAN log. Each is BUS=FILE, or just FILE for a log of one bus. */
  dbc?: string[];
  /** Conditions, any of which marks a record, or one of its objects, as holding no report. */
  emptyIf?: string[];
  /** Conditions that a record must all meet to be read at all. */
  only?: string[];
  deriveRate?: boolean;
  /** The files of a folder are the parts of one log. */
  join?: boolean;
}

const LISTS = {
  "--dbc": "dbc",
  "--column": "columns",
  "--empty-if": "emptyIf",
  "--only": "only",
} as const;
const SWITCHES = { "--derive-rate": "deriveRate", "--join": "join" } as const;
const SHELL_WORD = /(?:'[^']*'|"[^"]*"|\\.|[^\s'"\\])+/g;

export const option = (flag: keyof typeof LISTS, value: string): string =>
  `${flag} ${shellWord(value)}`;

/** Each option as its words. */
export function optionWords(mapping: Mapping): string[][] {
  return [
    ...Object.entries(LISTS).flatMap(([flag, part]) =>
      (mapping[part] ?? []).map((value) => [flag, value]),
    ),
    ...Object.entries(SWITCHES).flatMap(([flag, part]) => (mapping[part] ? [[flag]] : [])),
  ];
}

export const optionsOf = (mapping: Mapping): string[] =>
  optionWords(mapping).map((words) => words.map(shellWord).join(" "));

/** Reads options as a shell would. A line that starts with none is one FIELD=COLUMN. */
export function parseOptions(text: string): Mapping {
  const words = text
    .split("\n")
    .map((line) => line.replace(/\\\s*$/, "").trim())
    .filter(Boolean)
    .flatMap((line) => (line.startsWith("--") ? wordsIn(line) : ["--column", line]));
  const mapping: Mapping = {};
  for (let flag; (flag = words.shift()) !== undefined;) {
    if (Object.hasOwn(SWITCHES, flag)) mapping[SWITCHES[flag as keyof typeof SWITCHES]] = true;
    else if (Object.hasOwn(LISTS, flag)) {
      (mapping[LISTS[flag as keyof typeof LISTS]] ??= []).push(words.shift() ?? "");
    } else {
      const flags = Object.keys({ ...LISTS, ...SWITCHES }).join(", ");
      throw new InputError(`${quoted(flag)} is none of ${flags}`);
    }
  }
  return mapping;
}

const wordsIn = (line: string): string[] =>
  (line.match(SHELL_WORD) ?? []).map((word) =>
    word.replace(/'([^']*)'|"([^"]*)"|\\(.)/g, "$1$2$3"),
  );

/** A bus has a plain name, so a path with "=" in it needs only a folder before it. */
export function parseDbcOption(text: string): { bus: string | undefined; file: string } {
  const [, bus, file] = /^(?:([\w.-]+)=)?(.*)$/s.exec(text.trim()) as (string | undefined)[];
  if (!file) throw new InputError(`--dbc ${quoted(text)} must be BUS=FILE or FILE`);
  return { bus, file };
}

export const dbcBinding = (bus: string | undefined, file: string): string =>
  bus === undefined ? file : `${bus}=${file}`;

/** The same mapping, with other paths to its DBC files. */
export function withDbcPaths(mapping: Mapping, pathTo: (file: string) => string): Mapping {
  const dbc = mapping.dbc
    ?.map(parseDbcOption)
    .map(({ bus, file }) => dbcBinding(bus, pathTo(file)));
  return { ...mapping, dbc };
}

/** How an option names a column: by position when its name is shared, or would read as syntax. */
export function referenceTo(names: readonly string[], index: number): string {
  const name = names[index].trim();
  const isPlain = /^[^\p{C}#*:,=<>!]+$/u.test(name.replaceAll("[*]", ""));
  return isPlain && columnsCalled(names, name).length === 1 ? name : `#${index + 1}`;
}
