import { html } from "htl";
import { messageOf } from "../lib/input-error.js";
import type { Answer, Standing } from "../lib/studies/standing.js";

// Whatever htl is given as a string stays text, so these are safe for what users supply.

type Rows = readonly (readonly unknown[])[];

/** Such a cell keeps a width that can be read. */
const isLong = (cell: unknown): boolean => typeof cell === "string" && cell.length > 40;

/** The words of a heading, less any note under them. */
const wordsOf = (cell: unknown): string =>
  cell instanceof Element ? (cell.firstChild?.textContent ?? "") : String(cell);

/**
 * On a phone each row becomes a card, whose cells are named by their headings. Where it is still too
 * wide it scrolls sideways, and can take the focus so that a keyboard scrolls it too.
 */
export function table(header: readonly unknown[], rows: Rows, kind = "cards"): HTMLElement {
  const names = header.map(wordsOf);
  return html`<div class="scroll ${kind}" tabindex="0"><table>
    <thead><tr>${header.map((cell) => html`<th>${cell}</th>`)}</tr></thead>
    <tbody>${rows.map((row) => html`<tr>${row.map((cell, i) => html`<td class=${isLong(cell) ? "long" : null} data-name=${names[i]}>${cell}</td>`)}</tr>`)}</tbody>
  </table></div>`;
}

/** A chart's values, for a reader who cannot point at it. They are laid out when first opened. */
export function figures(header: readonly unknown[], rows: () => Rows): HTMLElement {
  const details = html`<details class="figures"><summary>The figures, as a table</summary></details>`;
  details.addEventListener("toggle", () => details.append(table(header, rows())), { once: true });
  return details;
}

export const SIGNS = { met: "✓", unsure: "○", missed: "✗" } satisfies Record<Standing, string>;

export const mark = (standing: Standing, text: string): HTMLElement =>
  html`<span class=${standing}>${SIGNS[standing]} ${text}</span>`;

/** How a page starts: what was tried, the answer in one sentence, and what else has to be said. */
export function answer(
  conditions: string,
  [sentence, ...more]: Answer,
  ...after: unknown[]
): HTMLElement {
  const rest = more.filter(Boolean).join(" ");
  return html`<div>
    <p class="answer"><span class="small">${conditions}</span> ${sentence}</p>
    ${rest || after.length > 0 ? html`<p>${rest} ${after}</p>` : null}
  </div>`;
}

export const withNote = (main: unknown, note: unknown): HTMLElement =>
  html`<span>${main}<span class="small">${note}</span></span>`;

export const message = (cause: unknown): HTMLElement =>
  html`<p class="message" role="alert">${messageOf(cause)}</p>`;

export const bullets = (items: readonly unknown[]): HTMLElement =>
  html`<ul>${items.map((item) => html`<li>${item}</li>`)}</ul>`;

export function legend(entries: [sign: string, colour: string, meaning: string][]): HTMLElement {
  return html`<div class="legend">${entries.map(
    ([sign, color, meaning]) => html`<span><b style=${{ color }}>${sign}</b> ${meaning}</span>`,
  )}</div>`;
}

/** The content is made only when the reader asks for it. */
export function downloadButton(label: string, file: string, content: () => string): HTMLElement {
  const save = (): void => {
    const href = URL.createObjectURL(new Blob([content()]));
    html`<a href=${href} download=${file}></a>`.click();
    URL.revokeObjectURL(href);
  };
  return html`<button onclick=${save}>${label}</button>`;
}

/** For links to seeds, which with spaces alone would read as one long number. */
export const withCommas = (items: readonly unknown[]): unknown[] =>
  items.flatMap((item, index) => (index === 0 ? [item] : [", ", item]));
