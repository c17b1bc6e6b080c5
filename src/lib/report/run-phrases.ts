/** What a trace or a replay says of a run. A page's link to that run claims the same words. */
export const RUN_PHRASES = {
  contact: "Contact at",
  leastGap: "a least gap of",
  noGap: "nothing ever in its path",
  margin: "a margin of",
  timeout: "The run timed out",
  earlyBrake: "A Brake was early",
  fails: "This run counts against:",
  failsNothing: "This run counts against no row",
};
