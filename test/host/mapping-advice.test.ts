import { expect, test } from "vitest";
import { adviceForSite } from "../../src/host/site/mapping-advice.js";

const WHERE = ". Put that in a mapping file, and set GUARDIAN_MAPPING to its path.";

test.each([
  [
    "use it: --column time_s=Time:ms --column 'range_m=Gap (ft):ft' --derive-rate",
    'use it: {"version":1,"columns":{"time_s":"Time:ms","range_m":"Gap (ft):ft"},"deriveRate":true}',
  ],
  [
    "check it (--column range_m=COLUMN) and any --empty-if. Or add --only 'Car!=2'. Or --join",
    'check it ({"version":1,"columns":{"range_m":"COLUMN"}}) and any "emptyIf". Or add {"version":1,"only":["Car!=2"]}. Or {"version":1,"join":true}',
  ],
])("%s is given as a mapping file", (message, advice) => {
  expect(adviceForSite(message)).toBe(advice + WHERE);
});

test("a message with no option in it stays as it is", () => {
  expect(adviceForSite("a--b.csv, line 3: no number")).toBe("a--b.csv, line 3: no number");
});
