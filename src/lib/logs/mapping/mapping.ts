import { columnsCalled } from "../../files/csv-columns.js";
import { InputError, quoted } from "../../input-error.js";
import { shellWord } from "../../shell-word.js";

/** How to read a recording that is not in the log format. Each part is an option of `replay`. */
export interface Mapping {
  /** Each is FIELD=COLUMN or FIELD=COLUMN:UNIT. */
  columns?: string[];
  /** Conditions, any of which marks a record, or one of its objects, as holding no report. */
  emptyIf?: string[];
  /** Conditions that a record must all meet to be read at all. */
  only?: string[];
  deriveRate?: boolean;
  /** The files of a folder are the parts of one log. */
  join?: boolean;
}

const LISTS = { "--column": "columns", "--empty-if": "emptyIf", "--only": "only" } as const;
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

/** How an option names a column: by position when its name is shared, or would read as syntax. */
export function referenceTo(names: readonly string[], index: number): string {
  const name = names[index].trim();
  const isSafe = /^[^\p{C}#*:,=<>!]+$/u.test(name) && columnsCalled(names, name).length === 1;
  return isSafe ? name : `#${index + 1}`;
}
