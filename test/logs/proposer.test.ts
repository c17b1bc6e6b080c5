import { expect, test } from "vitest";
import { optionsOf } from "../../src/lib/logs/mapping/mapping.js";
import { Proposer } from "../../src/lib/logs/mapping/proposer.js";

test.each([
  ["RANGE CLOSING_SPEED AZIMUTH", ["closing_speed_mps=M.CLOSING_SPEED", "angle_rad=M.AZIMUTH"]],
  ["RANGE REL_SPEED APPROACH_FLAG", ["range_rate_mps=M.REL_SPEED"]],
  ["RANGE REL_SPEED RANGE_VALID", ["M.RANGE_VALID=0"]],
  ["DIST_1 DIST_2 RATE_1 RATE_2 VALID", ["range_m=M.DIST_*", "M.VALID=0"]],
  ["o[*].range o[*].rate o[*].status.valid", ["M.o[*].status.valid=0"]],
])("a message with %s is proposed as %j", (names, parts) => {
  const signals = names.split(" ").map((name) => ({ name }));
  const proposal = Proposer.forMessages([{ name: "M", signals, isSeveral: false }]);
  for (const part of parts) expect(optionsOf(proposal).join(" ")).toContain(part);
});

test("a list's x, y and vx are its objects' place and rate", () => {
  const names = ["timestamp", "objects[*].x", "objects[*].y", "objects[*].vx"];
  expect(Proposer.forTable(names, {}).columns).toEqual([
    "time_s=timestamp",
    "range_m=objects[*].x",
    "range_rate_mps=objects[*].vx",
    "lateral_m=objects[*].y",
  ]);
});

test("a table's flag for something else empties nothing", () => {
  expect(Proposer.forTable(["time", "gap", "rate", "gps.valid"], {}).emptyIf).toEqual([]);
});
