import { describe, expect, test } from "vitest";
import { guardianWith } from "../../src/lib/arbiters/built-in.js";
import { parseOptions } from "../../src/lib/logs/mapping/mapping.js";
import { summarise } from "../../src/lib/logs/summary.js";
import { csv, HEADER, replay, times } from "./replay.js";
import { approach, CLEAN, CLEAN_HEADER, DOUBTFUL, READABLE, UNMAPPED, UNNAMED } from "./shapes.js";

const { create } = guardianWith();
const read = (text, options = "", more) =>
  replay(text, { create, mapping: parseOptions(options), ...more });

function outcomeOf(log) {
  const episodes = log.episodes.map((e) => [
    e.startS,
    e.endS,
    e.decision,
    e.egoSpeedKph.toFixed(1),
  ]);
  return { episodes, cycles: log.totals.cycles, warnings: log.warnings };
}

function refusalOf(text, options) {
  try {
    read(text, options);
  } catch (error) {
    return error.message;
  }
  throw new Error("the log was read");
}

const proposalIn = (message) => message.slice(message.indexOf(": --") + 2);
const clean = outcomeOf(read(CLEAN));

test("the clean approach has one Brake episode, and a usable track throughout", () => {
  expect(clean).toMatchObject({
    episodes: [[expect.any(Number), 5.9, "Brake", "72.0"]],
    warnings: [],
  });
  expect(summarise([read(CLEAN)]).trackedShare).toBe(1);
});

describe("the clean result comes from a log with", () => {
  test.each(Object.entries(READABLE))("%s", (_, text) => {
    expect(outcomeOf(read(text))).toEqual(clean);
  });

  test.each(Object.entries(UNMAPPED))(
    "%s, through the options proposed",
    (_, [text, option, more = ""]) => {
      const proposal = proposalIn(refusalOf(text));
      expect(proposal).toContain(option);
      expect(outcomeOf(read(text, `${proposal} ${more}`))).toEqual(clean);
    },
  );

  test.each(Object.entries(UNNAMED))("%s, through options of its own", (_, [text, options]) => {
    expect(refusalOf(text)).toMatch(/name the columns of the time/);
    expect(outcomeOf(read(text, options))).toEqual(clean);
  });

  test.each([
    ["whole seconds", "--column 'time_s=#record:0.05'"],
    ["milliseconds for seconds", "--column time_s=time_s:ms"],
    ["minutes for seconds", "--column time_s=time_s:60"],
    ["a faint lead", "--column confidence="],
    ["an angle that is not read", "--column lateral_m="],
    ["zeros for no lead", "--empty-if range_m=0"],
  ])("%s, given %s", (shape, options) => {
    expect(outcomeOf(read(DOUBTFUL[shape][0], options))).toEqual(clean);
  });
});

describe("a log that could not have been judged", () => {
  test.each(Object.entries(DOUBTFUL))("gets a warning for %s", (_, [text, warning]) => {
    expect(read(text).warnings).toContainEqual(expect.stringMatching(warning));
  });

  test("is judged at 1 Hz once sensors are simulated", () => {
    const log = read(DOUBTFUL["1 Hz"][0], "", { sensorSeed: 1 });
    expect([log.totals.brakeEpisodes, log.warnings, summarise([log]).trackedShare]).toEqual([
      1,
      [],
      1,
    ]);
  });

  test("gets a warning for a pause in the truth, whatever confidence it claims", () => {
    const text = approach(`${CLEAN_HEADER},confidence`, (t, r, i) =>
      i < 50 || i > 100 ? `${t},${r},-20,20,0.1` : [],
    );
    expect(read(text, "", { sensorSeed: 1 }).warnings).toEqual([
      expect.stringMatching(/pauses for over 2 s at 2.45 s/),
    ]);
  });

  test("gets a warning when the arbiter needs a speed that it lacks", () => {
    const { warnings } = read(CLEAN, "--column ego_speed_mps=", { needsEgo: true });
    expect(warnings).toEqual([expect.stringMatching(/needs the car's own speed/)]);
  });

  test.each([1, 2, 3, 4, 5, 6, 7, 10, 13, 20, 30, 40, 41, 60])(
    "is never quiet with a record every %i cycles",
    (n) => {
      const log = read(approach(CLEAN_HEADER, (t, r, i) => (i % n ? [] : `${t},${r},-20,20`)));
      expect(log.warnings.length > 0).toBe(n > 5);
      expect(log.warnings.length + log.totals.brakeEpisodes).toBeGreaterThan(0);
    },
  );

  test("has its share of usable time", () => {
    expect(summarise([read(READABLE["blank ranges beside a rate"])]).trackedS).toBe(4.45);
  });
});

describe("a proposal", () => {
  test("keeps what the user mapped, and replaces what the file lacks", () => {
    const [text] = UNMAPPED["two columns of one name"];
    const message = refusalOf(text, "--column 'time_s=#5' --column range_m=Distance");
    expect(message).toMatch(/in place of yours: --column 'time_s=#5' --column range_m=gap /);
  });

  test("that has the rate's sign wrong is followed by a warning with the cure", () => {
    const text = approach("t,spacing,delta_v,v", (t, r) => `${t},${r},20,20`);
    expect(read(text, proposalIn(refusalOf(text))).warnings).toEqual([
      expect.stringMatching(/in sign.*closing_speed_mps/),
    ]);
  });

  test("gives way to a list of the first values when there is no header", () => {
    expect(refusalOf(approach([], (t, r) => `${t},${r}`))).toMatch(
      /no header over the values "0", "120".*'range_m=#2' --derive-rate$/,
    );
  });

  test("is not made up when nothing fits", () => {
    expect(refusalOf("name,colour\nAda,red\n")).toMatch(/among "name", "colour"; name the columns/);
  });

  test("to choose by position comes with a doubled name", () => {
    expect(refusalOf(csv(`${HEADER},time_s`, "0,9,-3,0"))).toMatch(/#1 and #4; .*'time_s=#1'/);
  });
});

describe("options", () => {
  const reportsOf = (text, options) =>
    replay(text, {
      mapping: parseOptions(options),
      create: () => ({ allLanes: true, step: () => "NoAction" }),
    }).reports;

  test.each([
    ["30", "deg"],
    ["-30", "-deg"],
    [Math.PI / 6, "rad"],
    [-Math.PI / 6, "-rad"],
    ["330", "-deg"],
  ])("an angle of %s in %s is 30 degrees to the left", (angle, unit) => {
    const [report] = reportsOf(csv(`${HEADER},a`, `0,10,-3,${angle}`), `angle_rad=a:${unit}`);
    expect([report.rangeM, report.lateralM]).toEqual([expect.closeTo(8.66), expect.closeTo(5)]);
  });

  test("degrees taken for radians are refused", () => {
    expect(refusalOf(csv(`${HEADER},a`, "0,10,-3,30"), "angle_rad=a")).toMatch(/angle_rad=a:deg/);
  });

  test.each([
    "--column range_m=left,right --column range_rate_mps=dl,dr",
    "--column 'time_s=#1' --column 'range_m=#2-3' --column 'range_rate_mps=#4,#5'",
  ])("%s reads two objects, each with an id", (options) => {
    expect(reportsOf(csv("time_s,left,right,dl,dr", "0,10,20,-1,-2"), options)).toMatchObject([
      { objectId: 1, rangeM: 10, rangeRateMps: -1 },
      { objectId: 2, rangeM: 20, rangeRateMps: -2 },
    ]);
  });

  test("objects cannot share a rate", () => {
    const text = csv("time_s,r1,r2,range_rate_mps", "0,10,20,-1");
    expect(refusalOf(text, "range_m=r*")).toMatch(/a column for each object, but have 1 and 2/);
  });

  test("--only passes over other records whole, and --empty-if keeps their time", () => {
    const text = csv(`car,${HEADER}`, "A,0,255,0", "b,-9,x,x", "a,0.05,9,-3");
    const { frames, counts } = read(text, "--only car=a --empty-if 'range_m>=255'");
    expect(frames.map((frame) => frame.reports.length)).toEqual([0, 1]);
    expect(counts).toMatchObject({ rows: 3, filteredRows: 1, emptySlots: 1 });
    expect(refusalOf(text, "--only car=c")).toMatch(/no record meets car=c/);
  });

  test.each(["t,r,v\n", ""])("a row of units counts for columns given by position", (header) => {
    const text = approach(`${header}s,m,km/h`, (t, r) => `${t},${r},-72`);
    const options = "--column 'time_s=#1' --column 'range_m=#2' --column 'range_rate_mps=#3";
    expect(refusalOf(text, `${options}'`)).toMatch(/the row of units has #3 in "km\/h"/);
    expect(read(text, `${options}:km/h'`).totals.brakeEpisodes).toBe(1);
  });

  test("a row of units can still be passed over by hand", () => {
    const text = CLEAN.replace("\n", "\ns,m,m/s,m/s\n");
    expect(outcomeOf(read(text, "--only 'time_s!=s'"))).toEqual(clean);
  });

  test("a row of other units is refused with the options that read them", () => {
    const text = approach(
      `${CLEAN_HEADER}\nms,ft,m/s,km/h`,
      (t, r, i) => `${i * 50},${r / 0.3048},-20,72`,
    );
    expect(refusalOf(text)).toMatch(/line 2: the row of units has time_s in "ms"/);
    expect(outcomeOf(read(text, refusalOf(text).replace(/.* with /, "")))).toEqual(clean);
    expect(refusalOf(text.replace("km/h", "knots"))).toContain("ego_speed_mps:FACTOR");
  });

  test("a derived rate starts afresh when another car cuts in, and is labelled", () => {
    const text = csv(
      "time_s,range_m",
      times(20, (i) => `${i / 10},${(i < 10 ? 40 : 34) - i / 5}`),
    );
    const log = read(text, "--derive-rate");
    expect(log.reports.map((report) => report.rangeRateMps)).toEqual(
      Array(16).fill(expect.closeTo(-2)),
    );
    expect(log).toMatchObject({ rateDerived: true, counts: { ratelessRanges: 4 } });
  });

  test("no rate is derived from objects that cannot be told apart", () => {
    expect(refusalOf(csv("time_s,range_m", "0,9", "0,30"), "--derive-rate")).toMatch(/object_id=/);
  });
});
