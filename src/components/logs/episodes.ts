import { html } from "htl";
import type { Episode } from "../../lib/logs/episodes.js";
import type { LogResult } from "../../lib/logs/log-replay.js";
import { fixed, plural } from "../../lib/report/format.js";
import { COST_HEADER, costCells } from "../../lib/report/risk-report.js";
import { HEADWAYS_S } from "../../lib/risk/false-brake.js";
import { table } from "../elements.js";
import { csvDownload } from "../sources.js";
import type { LogJob } from "./worker.js";

const SHOWN = 500;

const spanOf = ({ startS, endS }: Episode): string =>
  `${fixed(startS, 2)} to ${fixed(endS, 2, "s")}`;

/**
 * A menu to go above the player, and a table of the same episodes to go below it, where its many
 * buttons are in nobody's way. It opens the first. There is neither if the logs have no episode.
 */
export function episodeChooser(
  { version, arbiter, simulated }: LogJob,
  results: readonly LogResult[],
  open: (log: number, episode: Episode) => void,
): { menu?: HTMLElement; list?: HTMLElement } {
  const all = results.flatMap(({ file, episodes }, log) =>
    episodes.map((episode) => ({ log, file, episode })),
  );
  if (all.length === 0) return {};
  const shown = all.slice(0, SHOWN);
  const ifSeveral = (cell: string): string[] => (results.length > 1 ? [cell] : []);
  const select = html<HTMLSelectElement>`<select>${shown.map(
    ({ file, episode }, index) =>
      html`<option>${index + 1}. ${[episode.decision, spanOf(episode), ...ifSeveral(file)].join(", ")}`,
  )}</select>`;

  function choose(index: number): void {
    select.selectedIndex = (index + shown.length) % shown.length;
    const { log, episode } = shown[select.selectedIndex];
    open(log, episode);
  }

  function jumpTo(index: number): void {
    choose(index);
    select.focus({ preventScroll: true });
    menu.scrollIntoView();
  }

  select.onchange = () => choose(select.selectedIndex);
  const steps = Object.entries({ Previous: -1, Next: 1 }).map(
    ([text, by]) =>
      html`<button onclick=${() => choose(select.selectedIndex + by)}>${text}</button>`,
  );
  const menu = html`<div class="bar choice"><label><span>Episode</span>${select}</label>${shown.length > 1 ? steps : null}</div>`;
  const lines = shown.map(({ file, episode }, index) => [
    html`<button onclick=${() => jumpTo(index)}>${spanOf(episode)}</button>`,
    ...ifSeveral(file),
    episode.run,
    html`<span class="decision ${episode.decision}">${episode.decision}</span>`,
    fixed(episode.egoSpeedKph, 0, "km/h"),
    ...costCells(episode),
    episode.reason,
  ]);
  const records = (): object[] =>
    all.map(({ file, episode: { decelMps2, speedLostKph, followers, ...episode } }) => ({
      ...{ ...episode, file, arbiter, ...simulated, decelMps2, speedLostKph },
      ...Object.fromEntries(
        HEADWAYS_S.flatMap((headwayS, at): [string, unknown][] => [
          [`follower${headwayS}sLeastGapM`, followers.at(at)?.leastGapM],
          [`follower${headwayS}sImpactKph`, followers.at(at)?.impactKph],
        ]),
      ),
    }));
  const list = html`<div><h2>Every episode</h2>
    <div class="bar small">${csvDownload(plural(all.length, "episode"), "episodes", version, records)}${all.length > SHOWN ? `The first ${SHOWN} are shown.` : ""}</div>
    ${table(["Show", ...ifSeveral("File"), "Run", "Episode", "Own speed", ...COST_HEADER, "Reason"], lines)}
  </div>`;
  choose(0);
  return { menu, list };
}
