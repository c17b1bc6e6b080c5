import { parseOptions } from "../../lib/logs/mapping/mapping.js";

/** A value is quoted, or runs to the punctuation after it. */
const OPTION = String.raw`--(?:column|empty-if|only) (?:(?:'[^']*'|\\')+|\S*[=<>][^\s,;)]*(?<!\.))|--dbc (?:'[^']*'|[^\s,;)]+(?<!\.))|--derive-rate|--join`;
const OPTIONS = new RegExp(`(?:${OPTION})(?: (?:${OPTION}))*`, "g");

function asJson(options: string): string {
  const { columns, ...rest } = parseOptions(options);
  const pairs = columns?.map((text) => text.split(/=(.*)/, 2));
  return JSON.stringify({
    version: 1,
    columns: pairs && (Object.fromEntries(pairs) as object),
    ...rest,
  });
}

/** A log's messages advise options of the command line, which the site takes only as a mapping file. */
export function adviceForSite(message: string): string {
  const advice = message.replace(OPTIONS, asJson).replace("--empty-if", '"emptyIf"');
  if (advice === message) return message;
  return `${advice}. Put that in a mapping file, and set GUARDIAN_MAPPING to its path.`;
}
