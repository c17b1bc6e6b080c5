import { readFileSync } from "node:fs";
import { basename } from "node:path";
import { guardianWith } from "../../lib/arbiters/built-in.js";
import { benchFor } from "../../lib/evaluate/bench.js";
import { Runner } from "../../lib/evaluate/runs/run.js";
import { meetsExpectation } from "../../lib/evaluate/verdicts/expectations.js";
import { parseScenario } from "../../lib/files/scenario-file.js";
import { RUN_PHRASES } from "../../lib/report/run-phrases.js";
import type { Scenario } from "../../lib/sim/scenarios/scenario.js";

/** A link to a file of the repository, which a site does not have. */
const FILE_LINK = /\[([^\]]+)\]\((?![a-z]+:|#)([^)#\s]+)[^)]*\)/g;
const IMPORTS = '\n```js\nimport { replayLink } from "../components/links.js";\n```\n';
const TABLE = /(?:^\|.*\n)+/gm;
/** The sample that the notes count their failures in. */
const TRIALS = 200;

function firstFailingSeed(scenario: Scenario): number | undefined {
  const runner = new Runner(scenario, benchFor(guardianWith()));
  const seeds = [...(scenario.alsoSeeds ?? []), ...Array.from({ length: TRIALS }, (_, i) => i + 1)];
  return seeds.find((seed) => {
    const run = runner.run(seed);
    return run && !meetsExpectation(run, scenario);
  });
}

/** A scenario file opens a run that fails. Any other file is named, since it cannot be opened. */
function relink(_: string, text: string, path: string): string {
  const words = text.replaceAll("`", "");
  const content = path.endsWith(".json") ? (JSON.parse(readFileSync(path, "utf8")) as object) : {};
  if (!("egoSpeedKph" in content)) return words === path ? `\`${path}\`` : `${text} (\`${path}\`)`;
  const file = JSON.stringify(content);
  const seed = firstFailingSeed(parseScenario(path, file));
  const run = { scenario: basename(path), seed: seed ?? 1, file };
  const claim = seed === undefined ? RUN_PHRASES.failsNothing : RUN_PHRASES.fails;
  const linkArguments = JSON.stringify([run, words, [claim]]);
  // Made in the browser, since Framework would encode the address a second time.
  const link = `\${replayLink(...${linkArguments})}`;
  return seed === undefined ? `${link} (none of ${TRIALS} runs fails with the present code)` : link;
}

/** Markdown that was written for the repository's root, as a page of the site. */
export const notesPage = (markdown: string): string =>
  markdown
    .replace(FILE_LINK, relink)
    .replace(
      TABLE,
      (table) => `<div class="scroll cards prose" tabindex="0">\n\n${table}\n</div>\n`,
    ) + IMPORTS;
