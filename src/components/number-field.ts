import { scaleSqrt } from "d3";
import { html } from "htl";
import type { Setting } from "../lib/guardian/setting-table.js";

export type NumberRule = Pick<Setting, "default" | "min" | "max" | "integer">;

export interface NumberField {
  element: HTMLElement;
  /** The value in use, which keeps to the rule. */
  value: number;
  /** Whether the box shows that value. */
  valid: boolean;
  onchoice?: (value: number) => void;
  /** Shows a value, without counting as the reader's choice. */
  set(value: number): void;
}

const SLIDER_STEPS = 200;
const SLIDER_DIGITS = 3;

/** Undefined if it breaks the rule. A lone comma is a decimal point, unless it could mark thousands. */
function numberIn(text: string, { min, max, integer }: NumberRule): number | undefined {
  const plain = /^\s*[1-9]\d{0,2},\d{3}\s*$/.test(text) ? text : text.replace(",", ".");
  const value = /\d/.test(plain) ? Number(plain) : NaN;
  return value >= min && value <= max && (!integer || Number.isInteger(value)) ? value : undefined;
}

/** A box that says so whenever it holds something other than the value in use. */
export function numberField(
  label: string,
  rule: NumberRule,
  { text = String(rule.default), slider = false }: { text?: string; slider?: boolean } = {},
): NumberField {
  const { min, max, integer } = rule;
  const box = html<HTMLInputElement>`<input type="text" inputmode=${min < 0 ? "text" : "decimal"} size="9" autocomplete="off" value=${text}>`;
  const fault = html`<div class="invalid" role="alert"></div>`;
  const steps = integer ? Math.min(SLIDER_STEPS, max - min) : SLIDER_STEPS;
  const track = html<HTMLInputElement>`<input type="range" min="0" max=${steps} aria-label="${label}, slider">`;
  // Most defaults lie near the low end of their range, so that end gets more of the track.
  const toStep = scaleSqrt([0, max - min], [0, steps]).exponent(steps < SLIDER_STEPS ? 1 : 0.5);
  const field: NumberField = {
    element: html`<div class="number"><label><span>${label}</span>${box}</label>${slider ? track : null}${fault}</div>`,
    value: rule.default,
    valid: true,
    set(value) {
      box.value = String(value);
      read();
    },
  };

  function read(inUse = ""): void {
    const value = numberIn(box.value, rule);
    field.valid = value !== undefined;
    field.value = value ?? field.value;
    box.ariaInvalid = String(!field.valid);
    fault.textContent = field.valid
      ? ""
      : `Not applied: it must be a ${integer ? "whole " : ""}number from ${min} to ${max}.${inUse}`;
    track.valueAsNumber = toStep(field.value - min);
    track.ariaValueText = String(field.value);
  }

  // The first digits of a value that is then refused were never meant, so they are taken back.
  let beforeTyping: number | undefined;
  box.onchange = box.onblur = () => (beforeTyping = undefined);
  box.oninput = () => {
    const inUse = field.value;
    field.value = beforeTyping ??= inUse;
    read(` ${field.value} is still in use.`);
    if (field.value !== inUse || field.valid) field.onchoice?.(field.value);
  };
  track.oninput = () => {
    const step = track.valueAsNumber;
    const value = min + toStep.invert(step);
    const round = integer ? Math.round(value) : Number(value.toPrecision(SLIDER_DIGITS));
    field.set(Math.max(min, Math.min(max, round)));
    // Rounding must not pull the thumb back, or the arrow keys could never leave a value.
    track.valueAsNumber = step;
    field.onchoice?.(field.value);
  };
  read();
  return field;
}
