import fc from "fast-check";
import { expect, test } from "vitest";
import { replay } from "./replay.js";

const COLUMNS = ["run", "time_s", "sensor", "object_id", "range_m", "range_rate_mps", "confidence"];

const hundredths = (min, max) => fc.integer({ min: min * 100, max: max * 100 }).map((n) => n / 100);

const report = fc.record({
  sensor: fc.constantFrom("radar", "camera"),
  objectId: fc.integer({ min: 0, max: 9 }),
  rangeM: hundredths(0, 200),
  rangeRateMps: hundredths(-40, 40),
  confidence: hundredths(0, 1),
});

const habits = fc.record({
  separator: fc.constantFrom(",", ";", "\t", "|"),
  newline: fc.constantFrom("\n", "\r\n", "\r"),
  spelling: fc.constantFrom("plain", "upper", "spaced"),
  order: fc.shuffledSubarray([0, 1, 2, 3, 4, 5, 6], { minLength: 7 }),
  titles: fc.subarray(["sep=;", "Track day, second outing", 'The "wet" lap', ""]),
  note: fc.constantFrom(undefined, "dry", 'a "long", odd; note\nover two lines'),
  byteOrderMark: fc.boolean(),
  decimalComma: fc.boolean(),
  quoteAll: fc.boolean(),
  padded: fc.boolean(),
  emptyRows: fc.boolean(),
  lastNewline: fc.boolean(),
});

const SPELLINGS = {
  plain: (word) => word,
  upper: (word) => word.toUpperCase(),
  spaced: (word) => word[0].toUpperCase() + word.slice(1).replaceAll("_", " "),
};

function save(cycles, habit) {
  const spell = SPELLINGS[habit.spelling];
  const cellOf = (value) => {
    const comma = typeof value === "number" && habit.decimalComma;
    const bare = comma ? String(value).replace(".", ",") : String(value);
    const text = habit.padded ? ` ${bare} ` : bare;
    const needsQuotes = habit.quoteAll || text.includes(habit.separator) || /["\n]/.test(text);
    return needsQuotes ? `"${text.replaceAll('"', '""')}"` : text;
  };
  const lineOf = (values, extra) =>
    [...habit.order.map((index) => values[index]), ...(habit.note ? [extra] : [])]
      .map(cellOf)
      .join(habit.separator);
  const records = cycles.flatMap((reports, cycle) =>
    reports.flatMap((r) => {
      const values = [spell(r.sensor), r.objectId, r.rangeM, r.rangeRateMps, r.confidence];
      const line = lineOf(["lap 1", cycle / 20, ...values], habit.note);
      return habit.emptyRows ? ["", habit.separator.repeat(3), line] : line;
    }),
  );
  const text = [...habit.titles, lineOf(COLUMNS.map(spell), "note"), ...records].join(
    habit.newline,
  );
  return (habit.byteOrderMark ? "\uFEFF" : "") + text + (habit.lastNewline ? habit.newline : "");
}

test("a log gives the same reports however it is saved, and however it is cut into pieces", () => {
  const log = fc.array(fc.array(report, { minLength: 1, maxLength: 3 }), { minLength: 1 });
  const pieces = fc.integer({ min: 1, max: 400 });
  fc.assert(
    fc.property(log, habits, pieces, (cycles, habit, pieceLength) => {
      const { frames, counts } = replay(save(cycles, habit), { pieceLength });
      expect(frames).toMatchObject(
        cycles.map((reports, cycle) => ({ run: "lap 1", timeS: cycle / 20, reports })),
      );
      expect(counts.titleRows).toBe(habit.titles.filter(Boolean).length);
    }),
    { seed: 1, numRuns: 400 },
  );
});
