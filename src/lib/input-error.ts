/** The user's input is at fault, not the program. The message is complete and needs no stack. */
export class InputError extends Error {
  override name = "InputError";
}

/** One file is at fault, and the message names it. Other files can still be read. */
export class UnreadableFile extends InputError {}

/** Starts a further line of a message. It is indented, so that users' text cannot pass for a new one. */
export const NEXT_LINE = "\n  ";

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

const MAX_QUOTED_LENGTH = 60;

/** A user's value, quoted for a message: short, and with control characters spelt out. */
export function quoted(text: string): string {
  const cut = text.length > MAX_QUOTED_LENGTH ? `${text.slice(0, MAX_QUOTED_LENGTH)}…` : text;
  return JSON.stringify(cut);
}
