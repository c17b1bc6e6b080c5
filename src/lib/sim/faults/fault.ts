// A fault is written INPUT:KIND[=SIZE][@SECONDS], in a flag, a file and an address alike.
import { didYouMean } from "../../did-you-mean.js";
import type { Sensor } from "../../guardian/types.js";
import { InputError, quoted } from "../../input-error.js";
import { CHANNEL_KINDS, SIGNALS, type Kind } from "./kinds.js";

/** Each run draws a value between the two. */
type Span = readonly [min: number, max: number];

export type Input = Sensor | keyof typeof SIGNALS;

export interface Fault {
  /** As it was written, in lower case and without spaces. */
  text: string;
  input: Input;
  kind: string;
  /** Left out for the usual one. */
  size?: Span;
  fromS: Span;
}

export const FAULT_KINDS: Record<Input, Record<string, Omit<Kind<unknown>, "start">>> = {
  radar: CHANNEL_KINDS,
  camera: CHANNEL_KINDS,
  speed: SIGNALS.speed.kinds,
  accel: SIGNALS.accel.kinds,
  "yaw-rate": SIGNALS["yaw-rate"].kinds,
};

export const FAULT_NAMES = Object.entries(FAULT_KINDS).flatMap(([input, kinds]) =>
  Object.keys(kinds).map((kind) => `${input}:${kind}`),
);

export const MAX_FAULTS = 16;

const SPAN = String.raw`[-+]?\d*\.?\d+(?:\.\.[-+]?\d*\.?\d+)?`;
const FORM = new RegExp(`^([^=@]*)(?:=(${SPAN}))?(?:@(${SPAN}))?$`);

/** Throws an InputError that says what is wrong. */
export function parseFault(text: string): Fault {
  const refuse = (why: string): InputError => new InputError(`the fault ${quoted(text)} ${why}`);
  if (/[,;].*:/.test(text)) throw refuse("is more than one; give each by itself");
  const parts = FORM.exec(text.replaceAll(/\s/g, "").toLowerCase());
  if (!parts) {
    throw refuse(
      "is not INPUT:KIND[=SIZE][@SECONDS], in that order; each number is like -0.2 or the span 1..3, with no unit",
    );
  }
  const [name, sizeText, fromText = "0"] = [parts[1], parts.at(2), parts.at(3)];
  if (!FAULT_NAMES.includes(name)) throw refuse(`is unknown; ${choicesNear(name)}`);

  const [input, kind] = name.split(":") as [Input, string];
  const fault = { text: parts[0], input, kind, fromS: spanOf(fromText) };
  if (sizeText === undefined) return fault;
  const [size, allowed] = [spanOf(sizeText), FAULT_KINDS[input][kind].size];
  if (!allowed) throw refuse("has a size, and that kind takes none");
  if (size[0] < allowed.min || size[1] > allowed.max)
    throw refuse(
      `needs a size from ${allowed.min} to ${allowed.max}; with the usual one, ${describeFault(fault)}`,
    );
  return { ...fault, size };
}

function spanOf(text: string): Span {
  const ends = text.split("..").map(Number);
  return [Math.min(...ends), Math.max(...ends)];
}

function choicesNear(name: string): string {
  const [input] = name.split(":");
  const choices = Object.hasOwn(FAULT_KINDS, input)
    ? `${input} has ${Object.keys(FAULT_KINDS[input as Input]).join(", ")}`
    : `it starts with one of ${Object.keys(FAULT_KINDS).join(", ")}, and a colon`;
  return choices + didYouMean(name, FAULT_NAMES);
}

/** One that is given twice, as by a finding's file and by its command, counts once. */
export function parseFaults(texts: readonly string[]): Fault[] {
  const faults = new Map(
    texts.map(parseFault).map((fault) => [JSON.stringify({ ...fault, text: "" }), fault]),
  );
  if (faults.size > MAX_FAULTS) throw new InputError(`a run takes at most ${MAX_FAULTS} faults`);
  return [...faults.values()];
}

/** Such as "the radar turns the sign of its rate". */
export function describeFault(
  { input, kind }: Pick<Fault, "input" | "kind">,
  size?: number,
): string {
  const { does, size: sizes } = FAULT_KINDS[input][kind];
  const usual = `${sizes?.eitherSide ? "±" : ""}${sizes?.usual}`;
  const subject = input === "accel" ? "acceleration" : input.replace("-", " ");
  return `the ${subject} ${does(size === undefined ? usual : String(Number(size.toFixed(2))))}`;
}
