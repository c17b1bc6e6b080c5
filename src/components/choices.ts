// The site's inputs. Each starts from the parameter that it is named for, and writes it when changed.
import { groups } from "d3";
import { html } from "htl";
import { quoted } from "../lib/input-error.js";
import { parameter, setParameters } from "./address.js";
import { numberField, type NumberRule } from "./number-field.js";

/** It raises one "input" event for each change, after the address has it. */
export type Input<Value> = HTMLElement & { value: Value };

/** Each is its key in the address, alone or with the words shown for it. */
export type Options<Key extends string> = Iterable<Key | readonly [key: Key, label: string]>;

const labelled = <Key extends string>(options: Options<Key>): Map<Key, string> =>
  new Map([...options].map((option) => (typeof option === "string" ? [option, option] : option)));

type Choose<Value> = (value: Value, text?: string) => void;

function bound<Value>(
  name: string,
  value: Value,
  draw: (choose: Choose<Value>) => unknown,
): Input<Value> {
  const input = Object.assign(html`<div class="choice"></div>`, { value });
  const choose: Choose<Value> = (chosen, text = String(chosen)) => {
    input.value = chosen;
    setParameters({ [name]: text || undefined });
    input.querySelector(".unknown")?.remove();
    input.dispatchEvent(new Event("input", { bubbles: true }));
  };
  // The controls' own events include half-typed values, and stop here.
  input.append(
    html`<div oninput=${(event: Event) => event.stopPropagation()}>${draw(choose)}</div>`,
  );
  return input;
}

const unknown = (keys: readonly string[]): HTMLElement | null =>
  keys.length === 0
    ? null
    : html`<div class="invalid unknown" role="alert">The link asks for ${keys.map(quoted).join(", ")}, which is not a choice here.</div>`;

/** The key in the address if it is on offer, and a notice if it is not. */
function startOf<Key extends string>(
  name: string,
  labels: Map<Key, string>,
  fallback: Key = [...labels.keys()][0],
): [Key, HTMLElement | null] {
  const asked = (parameter(name) ?? fallback) as Key;
  return labels.has(asked) ? [asked, null] : [fallback, unknown([asked])];
}

/** One of a few, side by side. The default is the first. A choice of one is not shown. */
export function radios<Key extends string>(
  name: string,
  label: string,
  options: Options<Key>,
  fallback?: Key,
): Input<Key> {
  const labels = labelled(options);
  const [value, notice] = startOf(name, labels, fallback);
  return bound(name, value, (choose) => [
    labels.size > 1
      ? html`<fieldset><legend>${label}</legend>${[...labels].map(
          ([key, text]) =>
            html`<label><input type="radio" name=${name} value=${key} checked=${key === value} oninput=${() => choose(key)}> ${text}</label>`,
        )}</fieldset>`
      : null,
    notice,
  ]);
}

/** One of many. The key "" stands for none, and leaves the address without the parameter. */
export function menu<Key extends string>(
  name: string,
  label: string,
  options: Options<Key>,
  { fallback, groupOf }: { fallback?: Key; groupOf?: (key: Key) => string } = {},
): Input<Key> {
  const labels = labelled(options);
  const [value, notice] = startOf(name, labels, fallback);
  const items = (keys: Key[]): HTMLElement[] =>
    keys.map(
      (key) => html`<option value=${key} selected=${key === value}>${labels.get(key)}</option>`,
    );
  const keys = [...labels.keys()];
  const content = groupOf
    ? groups(keys, groupOf).map(
        ([group, own]) => html`<optgroup label=${group}>${items(own)}</optgroup>`,
      )
    : items(keys);
  return bound(name, value, (choose) => {
    const select = html<HTMLSelectElement>`<select aria-label=${label} autocomplete="off">${content}</select>`;
    select.oninput = () => choose(select.value as Key);
    return [html`<label><span>${label}</span>${select}</label>`, notice];
  });
}

/** Any of several, all of them to begin with. Each shortcut is a button that ticks just its keys. */
export function checklist(
  name: string,
  label: string,
  options: Options<string>,
  shortcuts: Record<string, readonly string[]> = {},
): Input<string[]> {
  const NONE = "none";
  const labels = labelled(options);
  const asked = parameter(name)?.split(",") ?? [...labels.keys()];
  const value = asked.filter((key) => labels.has(key));
  return bound(name, value, (choose) => {
    const boxes = [...labels.keys()].map(
      (key) =>
        html<HTMLInputElement>`<input type="checkbox" value=${key} checked=${value.includes(key)}>`,
    );
    const read = (): void => {
      const keys = boxes.filter(({ checked }) => checked).map((box) => box.value);
      choose(keys, keys.join() || NONE);
    };
    const tick = (keys: readonly string[]) => (): void => {
      for (const box of boxes) box.checked = keys.includes(box.value);
      read();
    };
    return html`<fieldset class="checklist" oninput=${read}><legend>${label}</legend>
      <div class="bar">${Object.entries(shortcuts).map(([text, keys]) => html`<button onclick=${tick(keys)}>${text}</button>`)}</div>
      <div class="boxes">${boxes.map((box) => html`<label>${box} ${labels.get(box.value)}</label>`)}</div>
      ${unknown(asked.filter((key) => key !== NONE && !labels.has(key)))}
    </fieldset>`;
  });
}

/** guardian or the user's own, which is the last and the one to start with. */
export const featuredArbiter = (names: readonly string[]): Input<string> =>
  radios("arbiter", "Arbiter", names, names.at(-1));

export function toggle(name: string, label: string): Input<boolean> {
  const value = parameter(name) === "true";
  return bound(name, value, (choose) => {
    const box = html<HTMLInputElement>`<input type="checkbox" checked=${value}>`;
    box.oninput = () => choose(box.checked, box.checked ? "true" : "");
    return html`<label>${box} ${label}</label>`;
  });
}

/** Lines of text, which count once they are applied. */
export function textBox(name: string, label: string, placeholder = ""): Input<string> {
  const value = parameter(name) ?? "";
  return bound(name, value, (choose) => {
    const box = html<HTMLTextAreaElement>`<textarea rows="3" spellcheck="false" placeholder=${placeholder}>${value}</textarea>`;
    return html`<div class="bar"><label><span>${label}</span>${box}</label><button onclick=${() => choose(box.value)}>Apply</button></div>`;
  });
}

/** A number that breaks the rule is refused in words, and the one before it stays. */
export function numberBox(name: string, label: string, rule: NumberRule): Input<number> {
  const field = numberField(label, rule, { text: parameter(name) });
  return bound(name, field.value, (choose) => {
    field.onchoice = choose;
    return field.element;
  });
}
