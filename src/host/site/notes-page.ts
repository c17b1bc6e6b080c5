import { readFileSync } from "node:fs";
import { basename } from "node:path";
import type { ScenarioFile } from "../../lib/files/scenario-file.js";

/** A link to a file of the repository, which a site does not have. */
const FILE_LINK = /\[([^\]]+)\]\((?![a-z]+:|#)([^)#\s]+)[^)]*\)/g;
const IMPORTS = '\n```js\nimport { replayLink } from "../components/links.js";\n```\n';
const TABLE = /(?:^\|.*\n)+/gm;

/** A scenario file opens in the replay. Any other file is named, since it cannot be opened. */
function relink(_: string, text: string, path: string): string {
  const content = path.endsWith(".json")
    ? (JSON.parse(readFileSync(path, "utf8")) as Partial<ScenarioFile>)
    : {};
  if (!("egoSpeedKph" in content)) {
    return text.replaceAll("`", "") === path ? `\`${path}\`` : `${text} (\`${path}\`)`;
  }
  // Made in the browser, since Framework would encode the address a second time.
  const run = {
    scenario: basename(path),
    seed: content.alsoSeeds?.[0] ?? 1,
    file: JSON.stringify(content),
  };
  return `\${replayLink(${JSON.stringify(run)}, ${JSON.stringify(text.replaceAll("`", ""))})}`;
}

/** Markdown that was written for the repository's root, as a page of the site. */
export const notesPage = (markdown: string): string =>
  markdown
    .replace(FILE_LINK, relink)
    .replace(TABLE, (table) => `<div class="scroll prose" tabindex="0">\n\n${table}\n</div>\n`) +
  IMPORTS;
