// Runs on every page before its cells, and mends what Framework's own page gets wrong.
import "./cut-off.js";
import "./outdated.js";

/** Framework's own limit: below it, the menu covers the page. */
const NARROW = "(max-width: calc(640px + 6rem + 272px - 1px))";

document.documentElement.lang = "en";
document
  .querySelector("meta[name=viewport]")
  ?.setAttribute("content", "width=device-width, initial-scale=1");

// A label may not stand loose in a list.
const close = document.querySelector("#observablehq-sidebar-close");
close?.nextElementSibling?.append(close);

// Framework remembers an open menu from page to page, where it would hide the one just chosen.
document.querySelector("#observablehq-sidebar")?.addEventListener("click", ({ target }) => {
  const toggle = document.querySelector<HTMLInputElement>("#observablehq-sidebar-toggle");
  if (matchMedia(NARROW).matches && (target as Element).closest("a")) toggle?.click();
});

// A table written in Markdown gets what `table` gives its cells, so that on a phone it too is cards.
for (const cell of document.querySelectorAll<HTMLTableCellElement>(".prose td")) {
  cell.dataset.name = cell.closest("table")?.rows[0].cells[cell.cellIndex].textContent ?? "";
}
