import { describe, expect, it } from "vitest";
import { namedScenarios, PROTOCOLS, scenarioNamed } from "../../src/lib/protocols/catalogue.js";
import { EURO_NCAP_2023, EURO_NCAP_2026 } from "../../src/lib/protocols/euro-ncap.js";
import { FMVSS_127 } from "../../src/lib/protocols/fmvss.js";
import { actorsOf } from "../../src/lib/sim/scenarios/scenario.js";

const isCentred = ({ sideways, needsAllLanes }) => !sideways?.lateralM && !needsAllLanes;

/** Each test's cells, as own/lead speed in km/h, or as speed/gap/deceleration. */
function gridOf({ cells }) {
  const grid = {};
  for (const { test, speedKph, lead } of cells.filter(isCentred)) {
    const rest =
      "gapM" in lead ? [+lead.gapM.toFixed(1), +lead.decelMps2.toFixed(2)] : [lead.speedKph];
    (grid[test] ??= []).push([speedKph, ...rest].join("/"));
  }
  return grid;
}

const against = (leadKph, ...speeds) => speeds.map((speedKph) => `${speedKph}/${leadKph}`);
const startTtcs = ({ cells }) => new Set(cells.flatMap(({ lead }) => lead.startTtcS ?? []));
const driven = ({ cells }) => cells.filter(({ driver }) => driver).filter(isCentred);

describe("Euro NCAP", () => {
  it("has these cells in v4.3.1", () => {
    expect(gridOf(EURO_NCAP_2023)).toEqual({
      "CCRs, stopped lead": against(0, 10, 15, 20, 25, 30, 35, 40, 45, 50, 55, 60, 65, 70, 75, 80),
      "CCRm, slower lead": against(20, 30, 35, 40, 45, 50, 55, 60, 65, 70, 75, 80),
      "CCRb, braking lead": ["50/12/2", "50/12/6", "50/40/2", "50/40/6"],
    });
  });

  it("has these cells in 2026", () => {
    const headways =
      "30/8.3 40/11.1 50/13.9 60/16.7 70/19.4 80/22.2 90/25 100/27.8 110/30.6 120/33.3 130/36.1";
    expect(gridOf(EURO_NCAP_2026)).toEqual({
      "CCRs, stopped lead": against(0, 10, 20, 30, 40, 50, 60, 70, 80),
      "CCRm, slower lead": [
        ...against(20, 30, 40, 50, 60, 70, 80),
        "90/30",
        "100/40",
        "110/50",
        "120/60",
        "130/70",
      ],
      "CCRb, braking lead": headways.split(" ").map((cell) => `${cell}/4`),
    });
  });

  it.each([
    [EURO_NCAP_2023, [55, 60, 65, 70, 75, 80]],
    [EURO_NCAP_2026, [60, 70, 80]],
  ])("starts at a TTC of 4 s, and has the robot in CCRs above 50 km/h: %#", (protocol, speeds) => {
    const driver = { reactionS: 1.2, rampS: 0.2, decelMps2: 4 };
    expect(startTtcs(protocol)).toEqual(new Set([4]));
    expect(driven(protocol)).toMatchObject(speeds.map((kph) => ({ id: `ccrs-${kph}`, driver })));
  });

  it.each([
    [10, "green red red red red red red red"],
    [20, "green red red red red red red red"],
    [30, "green brown brown red red red red red"],
    [40, "green orange orange brown brown red red red"],
    [50, "green yellow yellow orange orange brown brown red"],
    [130, "green yellow yellow orange orange brown brown red"],
  ])("colours impacts at %s km/h in 2026, upper edges included", (speedKph, colours) => {
    const impacts = [0, 0.01, 10, 10.01, 20, 20.01, 30, 30.01];
    expect(impacts.map((kph) => EURO_NCAP_2026.colourOf(speedKph, kph)).join(" ")).toBe(colours);
  });
});

describe("FMVSS 127", () => {
  it("has these cells", () => {
    const decelerating = [50, 80].flatMap((kph) =>
      [12, 26, 40].flatMap((gapM) => [2.94, 3.92, 4.9].map((decel) => `${kph}/${gapM}/${decel}`)),
    );
    const fast = [90, 100, 110, 120, 130, 140, 145];
    expect(gridOf(FMVSS_127)).toEqual({
      "Stopped lead": against(0, 10, 20, 30, 40, 50, 60, 70, 80),
      "Slower lead": against(20, 40, 50, 60, 70, 80),
      "Decelerating lead": decelerating,
      "Stopped lead, manual braking": against(0, 70, 80, 90, 100),
      "Slower lead, manual braking": against(20, 70, 80, 90, 100),
      "Decelerating lead, manual braking": decelerating,
      "Stopped lead, warning only": against(0, 10, 20, 30, 40, 50, 60, 70, 80, ...fast),
      "Slower lead, warning only": against(20, 30, 40, 50, 60, 70, 80, ...fast),
    });
    expect(startTtcs(FMVSS_127)).toEqual(new Set([5]));
  });

  it("brakes at 0.4 g after 1.0 s in the manual tests, and allows contact in the warning sweep", () => {
    const manual = { reactionS: 1, rampS: 0, decelMps2: expect.closeTo(3.92, 2) };
    for (const { id, test } of FMVSS_127.cells.filter(isCentred)) {
      const scenario = scenarioNamed(`fmvss-127/${id}`);
      expect(scenario.driver).toEqual(test.endsWith("manual braking") ? manual : undefined);
      expect(scenario.expect).toBe(
        test.endsWith("warning only") ? "warning" : "warning-then-no-contact",
      );
    }
  });
});

describe("the catalogue", () => {
  it("has seven protocols, of which one has colours", () => {
    expect(PROTOCOLS.map(({ name, cells, colourOf }) => [name, cells.length, !!colourOf])).toEqual([
      ["euro-ncap-2023", 26 * 5 + 4, false],
      ["euro-ncap-2026", 30 * 7, true],
      ["fmvss-127", 85 + 2, false],
      ["un-r152", 12 + 7, false],
      ["euro-ncap-2023-vru", 97, false],
      ["fmvss-127-pedestrian", 97, false],
      ["un-r152-vru", 19, false],
    ]);
  });

  it("gives every scenario a name of its own, and a driver to those that have one", () => {
    const all = namedScenarios();
    expect(new Set(all.map(({ name }) => name)).size).toBe(
      20 + 18 + 14 + 4 + 134 + 210 + 87 + 19 + 100 + 9 + 12 + 97 + 97 + 19,
    );
    expect(all.filter((scenario) => actorsOf(scenario).includes("driver"))).toHaveLength(
      6 * 5 + 3 * 7 + 26 + 1,
    );
  });

  it("turns protocol units into SI", () => {
    expect(scenarioNamed("euro-ncap-2026/ccrm-90-30").encounter).toEqual({
      egoSpeedMps: 25,
      objects: [
        { name: "lead", gapM: expect.closeTo(66.667, 3), speeds: [[0, expect.closeTo(8.333, 3)]] },
      ],
    });
    expect(scenarioNamed("euro-ncap-2026/ccrb-90").encounter.objects).toEqual([
      {
        name: "lead",
        gapM: 25,
        speeds: [
          [3, 25],
          [9.25, 0],
        ],
      },
    ]);
  });

  it.each([
    ["euro-ncap-2023/ccrs-50-overlap50", [0.856]],
    ["euro-ncap-2023/ccrm-50-20-overlap-75", [-0.402]],
    ["euro-ncap-2026/ccrb-130-at125", [1.361]],
    ["euro-ncap-2026/ccrs-10-at0", [-0.9075]],
    ["fmvss-127/pass-through", [3.106, -3.106]],
  ])("puts the targets of %s %j m to the left", (name, offsetsM) => {
    const actualM = scenarioNamed(name).encounter.objects.map(({ lateralM }) => lateralM);
    expect(actualM).toEqual(offsetsM.map((offsetM) => expect.closeTo(offsetM, 3)));
  });

  it("refuses an unknown name, and lists the choices", () => {
    expect(() => scenarioNamed("cutin")).toThrow(/unknown scenario "cutin"; choose from .*cut-in/);
  });
});
