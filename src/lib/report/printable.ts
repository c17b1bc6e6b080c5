import { NEXT_LINE } from "../input-error.js";

/** Users' text must not be able to move the cursor or recolour the terminal. */
export const printable = (text: string): string => text.replace(/\p{Cc}/gu, "\uFFFD");

/** For a message, which may go on in further lines. */
export const printableLines = (text: string): string =>
  text.split(NEXT_LINE).map(printable).join(NEXT_LINE);
