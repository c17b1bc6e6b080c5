import { expect, test } from "vitest";
import {
  avoidableContact,
  tooLateToBlame,
} from "../../../src/lib/evaluate/verdicts/expectations.js";
import { Tally } from "../../../src/lib/evaluate/verdicts/tally.js";

test.each([
  ["contact", true, [true, false]],
  ["contact", false, [false, true]],
  // A car that never braked would have touched nothing, so it is the arbiter's doing.
  ["contact", null, [true, false]],
  ["stopped", true, [false, false]],
])("a finish of %s, with avoidable %s, is blamed and excused so: %j", (finish, avoidable, both) => {
  const run = { finish, avoidable };
  expect([avoidableContact(run), tooLateToBlame(run)]).toEqual(both);
});

test("the share of contacts goes by weight, and no runs give no share", () => {
  const tally = new Tally({ measure: avoidableContact });
  expect(tally.mean).toBeNull();
  tally.add({ finish: "contact", avoidable: true }, 1);
  tally.add({ finish: "stopped", avoidable: true }, 3);
  expect(tally.mean).toBe(0.25);
});
