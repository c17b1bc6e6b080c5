/** Users' text must not be able to move the cursor or recolour the terminal. */
export const printable = (text: string): string => text.replace(/\p{Cc}/gu, "\uFFFD");
