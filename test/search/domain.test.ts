import { describe, expect, it } from "vitest";
import { parseScenario } from "../../src/lib/files/scenario-file.js";
import { parseDomain } from "../../src/lib/search/domain-file.js";
import { cover, WHOLE_DOMAIN } from "../../src/lib/search/domain.js";
import { scenarioFileAt } from "../../src/lib/search/finding.js";
import { describePoint, encounterAt, KIND_NAMES } from "../../src/lib/search/kinds.js";
import { Random } from "../../src/lib/sim/random.js";
import { benchNamed, runOf } from "../evaluate/simulate.js";
import { times } from "../guardian/drive.js";

function covering(domain, count) {
  const points = cover(domain, new Random(1, "search"));
  return times(count, () => points.next().value);
}

describe("covering", () => {
  it("leaves no gap of 1% of the speed range after 150 points of a kind", () => {
    const speeds = [
      10,
      145,
      ...covering({ kinds: ["stopped"], ranges: {} }, 150).map(({ values }) => values.speedKph),
    ];
    const gaps = speeds
      .sort((a, b) => a - b)
      .slice(1)
      .map((kph, index) => kph - speeds[index]);
    expect(Math.max(...gaps)).toBeLessThan(1.35);
  });

  it("gives points of every kind, whose files run as they do", () => {
    const points = covering(WHOLE_DOMAIN, 200);
    expect(new Set(points.map(({ kind }) => kind))).toEqual(new Set(KIND_NAMES));
    const outcome = (encounter) => {
      const { finish, brakeOnsets, lastChanceS, marginS } = runOf(
        encounter,
        benchNamed("guardian"),
      );
      return [finish, brakeOnsets, lastChanceS, marginS];
    };
    for (const point of points) {
      const { encounter } = parseScenario(
        "f.json",
        JSON.stringify(scenarioFileAt(point, { settings: {} })),
      );
      expect(outcome(encounter), describePoint(point)).toEqual(outcome(encounterAt(point)));
    }
  });
});

describe("a domain file", () => {
  const parse = (content) => parseDomain("d.json", JSON.stringify({ version: 1, ...content }));

  it("narrows the kinds and the ranges", () => {
    const points = covering(
      parse({ kinds: ["braking"], ranges: { speedKph: [50, 60], offsetM: 1 } }),
      50,
    );
    expect(
      points.filter(
        ({ kind, values }) =>
          kind !== "braking" || values.offsetM !== 1 || Math.abs(values.speedKph - 55) > 5,
      ),
    ).toEqual([]);
  });

  it.each([
    [{ kinds: ["reversing"] }, /kinds.0: /],
    [{ ranges: { speed: [1, 2] } }, /Unrecognized key: "speed"/],
    [
      { ranges: { speedKph: [60, 50] } },
      /ranges.speedKph: must be a number or \[from, to\], within 10 to 145/,
    ],
    [{ kinds: ["stopped"], ranges: { decelMps2: [2, 3] } }, /none of the kinds has this axis/],
  ])("with %j is refused by name", (content, message) => {
    expect(() => parse(content)).toThrow(message);
  });
});
