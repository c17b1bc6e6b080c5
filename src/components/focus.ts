const nameOf = (control: Element): string | undefined =>
  control.closest("label")?.firstElementChild?.textContent ?? undefined;

/** Redraws some controls, and gives the focus back to the one with the label that had it. */
export function keepingFocus(form: Element, redraw: () => void): void {
  const { activeElement } = document;
  const name = activeElement && form.contains(activeElement) ? nameOf(activeElement) : undefined;
  redraw();
  const controls = form.querySelectorAll<HTMLElement>("input, select, button");
  if (name) [...controls].find((control) => nameOf(control) === name)?.focus();
}
