import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { InputError } from "../../src/lib/input-error.js";
import { World } from "../../src/lib/sim/world.js";
import {
  ahead,
  among,
  APPROACH,
  at,
  byEntity,
  catalog,
  condition,
  distance,
  dynamics,
  event,
  laneChange,
  onLane,
  open,
  parameter,
  play,
  ramp,
  range,
  reference,
  road,
  scenario,
  speed,
  state,
  tag,
  together,
  variation,
  vehicle,
} from "./fixture.js";

const lineOf = (text, name) =>
  text.split("\n").findIndex((line) => new RegExp(`^<${name}[ >]`).test(line)) + 1;
const doing = (action, when = undefined) => ({ events: [event("e", action, when)] });
const facing = (more) => ({ lead: [ahead(50, {}, tag("Orientation", more))] });

describe("what is outside the subset", () => {
  test.each([
    ["FollowTrajectoryAction", doing(tag("PrivateAction/RoutingAction/FollowTrajectoryAction"))],
    ["LaneOffsetAction", doing(tag("PrivateAction/LateralAction/LaneOffsetAction"))],
    ["SynchronizeAction", doing(tag("PrivateAction/SynchronizeAction"))],
    [
      "OverrideControllerValueAction",
      doing(tag("PrivateAction/ControllerAction/OverrideControllerValueAction")),
    ],
    ["ParameterAction", doing(tag("GlobalAction/ParameterAction"))],
    ["WorldPosition", { lead: [tag("PrivateAction/TeleportAction/Position/WorldPosition")] }],
    [
      "TimeToCollisionCondition",
      doing(speed(0), condition(byEntity("Ego", tag("TimeToCollisionCondition")))),
    ],
    ["Trailer", { leadBody: vehicle("lorry", 2, tag("Trailer")) }],
    ["Orientation", facing({ h: 1.57 })],
    ["Orientation", facing({ h: "${pi}", type: "relative" })],
    ["Orientation", facing({ p: 0.5 })],
    ["LongitudinalDistanceAction", doing(distance({ distance: 9, continuous: true }))],
    ["LongitudinalDistanceAction", doing(distance({ distance: 9, timeGap: 1 }))],
    [
      "LongitudinalDistanceAction",
      doing(distance({ distance: 9, coordinateSystem: "trajectory" })),
    ],
    ["RelativeTargetSpeed", doing(speed({ value: 1, continuous: true }))],
    ["RelativeLanePosition", { lead: [ahead(50, { sideways: 1 })] }],
    ["RelativeLanePosition", { lead: [ahead(50, { entityRef: "Nobody" })] }],
    ["TeleportAction", { lead: [onLane(1, 300)] }],
    ["TeleportAction", { lead: [ahead(50, { dLane: -2 })] }],
    ["LaneChangeActionDynamics", doing(laneChange(1, dynamics("linear", "rate", 0)))],
    [
      "LaneChangeActionDynamics",
      doing(laneChange(1, { ...dynamics("linear", "time", 1), followingMode: "follow" })),
    ],
    ["LaneChangeAction", { ...doing(laneChange(1, dynamics("linear", "time", 1))), actor: "Ego" }],
    [
      "StoryboardElementStateCondition",
      doing(speed(0), condition(state("event", "other", "completeState"))),
    ],
    ["SpeedActionDynamics", { lead: [ahead(50), speed(9, dynamics("cubic", "time", 1))] }],
    ["AbsoluteTargetSpeed", { lead: [ahead(50), speed(-9)] }],
  ])("is refused by name and line: %s", (name, pieces) => {
    const text = scenario(pieces);
    expect(() => open(text).scenario()).toThrow(
      new RegExp(`line ${lineOf(text, name)}: ${name} |${name}, line ${lineOf(text, name)}\\b`),
    );
  });

  test.each([
    ["spiral", road({ curve: tag("spiral") })],
    ["arc", road({ curve: tag("arc", { curvature: -0.1 }) })],
    ["geometry", road().replace("</planView>", `${tag("geometry/line")}</planView>`)],
    ["laneSection", road().replace("</lanes>", `${tag("laneSection")}</lanes>`)],
    ["width", road().replace('b="0"', 'b="0.1"')],
    ["border", road().replace("<width", "<border/><width")],
    ["elevation", road({ more: tag("elevationProfile/elevation", { a: 0, b: 0.05 }) })],
    ["junction", road().replace("</OpenDRIVE>", "<junction/></OpenDRIVE>")],
    ["successor", road({ more: tag("link/successor") })],
  ])("is refused in a road: %s", (name, text) => {
    const files = { "roads/road.xodr": text };
    expect(() => open(scenario(), { files }).scenario()).toThrow(
      new RegExp(`road.xodr, line \\d+: ${name} `),
    );
  });

  test("is refused in a catalog only when it is used", () => {
    const files = {
      "catalogs/cars.xosc": catalog("cars", vehicle("van"), vehicle("lorry", 2, tag("Trailer"))),
    };
    const using = (name) => () =>
      open(scenario({ leadBody: reference("cars", name) }), { files }).scenario();
    expect(using("van")).not.toThrow();
    expect(using("lorry")).toThrow(/cars.xosc, line \d+: Trailer/);
    expect(using("bus")).toThrow('names "bus", but "cars" has "van", "lorry"');
  });

  test("is refused during the run, if only that can show it", () => {
    const then = play(doing(laneChange(-2, dynamics("linear", "time", 1)), at(1)));
    expect(() => then(2)).toThrow(/line \d+: LaneChangeAction asks for a lane that is not there/);
  });

  test("is passed over, and said so, if it moves nothing", () => {
    const pieces = {
      init: [tag("GlobalAction/EnvironmentAction/Environment")],
      leadBody: [vehicle("lead"), tag("ObjectController/Controller")],
      ...doing(tag("PrivateAction/AppearanceAction/LightStateAction")),
      actor: "Ego",
    };
    const files = { "roads/road.xodr": road({ more: tag("objects/object") }) };
    expect(open(scenario(pieces), { files }).scenario().passedOver).toEqual([
      "controllers",
      "environment actions",
      "lights",
      "the road's objects and signals",
    ]);
  });
});

const VALID = scenario({
  parameters: [parameter("rate", "${2 * 3}", "double", { lessThan: 9 })],
  leadBody: reference("cars", "van"),
  lead: [ahead(9), speed({ value: 0 }), distance({ timeGap: 2 })],
  events: [
    event("brake", ramp(0, "$rate"), at(0.1)),
    event(
      "turn",
      laneChange(1, dynamics("sinusoidal", "rate", 2)),
      condition(state("event", "brake", "runningState"), "rising", 0.1),
    ),
  ],
});

describe("hostile files", () => {
  const doctype = (entities, use) => `<!DOCTYPE a [${entities}]>${VALID.replace("A test", use)}`;
  const declaring = (...parameters) => scenario({ parameters });

  test.each([
    ["nothing", "", "not well-formed XML"],
    ["another format", "<html/>", "html is not OpenSCENARIO"],
    ["a catalog", APPROACH["catalogs/cars.xosc"], "Catalog is no scenario"],
    [
      "an external entity",
      doctype('<!ENTITY x SYSTEM "approach.xosc">', "&x;"),
      "entity isn't defined",
    ],
    ["entities within entities", doctype('<!ENTITY x "&x;&x;">', "&x;"), "entity isn't defined"],
    ["deep nesting", "<a>".repeat(100) + "</a>".repeat(100), "nested over 64 deep"],
    ["nesting past the stack", "<a>".repeat(90_000) + "</a>".repeat(90_000), "nested over 64 deep"],
    ["too many tags", `<a>${"<b/>".repeat(200_000)}</a>`, "over 200,000 tags"],
    [
      "a parameter that uses itself",
      declaring(parameter("a", "$a")),
      'no parameter "a" is declared before it',
    ],
    [
      "parameters in a circle",
      declaring(parameter("a", "${$b}"), parameter("b", "$a")),
      'no parameter "b"',
    ],
    ["a vast value", declaring(parameter("a", "1".repeat(5000))), "over 4000 characters"],
    ["a vast name", scenario().replaceAll("Lead", "L".repeat(201)), "name of over 200"],
    ["too much to check", variation("long.xosc", range("a", 1, 1e6, 1)), "too long to check"],
    ["a parameter twice", declaring(parameter("a", 1), parameter("a", 2)), "a second time"],
    ["a deep expression", declaring(parameter("a", `\${${"(".repeat(999)}}`)), "over 500 parts"],
    ["code", declaring(parameter("a", "${process.exit(1)}")), '"process" is not expected'],
    ["a division by 0", scenario({ lead: [ahead("${1 / 0}")] }), 'which gives "NaN"'],
    [
      "places in a circle",
      scenario({ ego: [ahead(9, { entityRef: "Lead" }), speed(9)] }),
      "relative to it",
    ],
    ["an entity with no place", scenario({ lead: [] }), 'gives "Lead" no TeleportAction'],
    ["a place off the road", scenario({ lead: [ahead(5000)] }), "off a road of 2000 m"],
    ["a car at rest", scenario({ ego: [onLane(-2, 50)] }), "has no throttle"],
    [
      "too many events",
      scenario({ events: Array(1000).fill(event("e", speed(1))) }),
      "past 2000 parts",
    ],
    ["a variation of a variation", variation("other.xosc"), "a variation and not a scenario"],
    ["a step of 0", variation("approach.xosc", range("gap", 0, 1, 0)), 'stepWidth="0"'],
    [
      "a range that runs backwards",
      variation("approach.xosc", range("gap", 9, 1, 1)),
      'upperLimit="1"',
    ],
    ["an endless range", variation("approach.xosc", range("gap", 0, 1e12, 1e-9)), "past 1,000,000"],
    [
      "a vast product",
      variation("approach.xosc", range("gap", 0, 9999, 1), range("speed", 0, 9999, 1)),
      "past 1,000,000",
    ],
    ["an empty set", variation("approach.xosc", among("gap")), "has no values"],
    [
      "one parameter varied twice",
      variation("approach.xosc", among("gap", 9), together({ gap: 8 })),
      "a second time",
    ],
    [
      "a parameter that is not there",
      variation("approach.xosc", among("Gap", 9)),
      'no parameter "Gap"; it has "speed", "gap"',
    ],
    [
      "no case within the constraints",
      variation("approach.xosc", among("speed", 40, 50)),
      "no case is left",
    ],
    [
      "a random variation",
      variation("approach.xosc").replaceAll("Deterministic", "Stochastic"),
      "Stochastic is not supported",
    ],
  ])("are refused: %s", (_, text, cause) => {
    const files = {
      "other.xosc": variation("test.xosc"),
      "long.xosc": declaring(parameter("a", "0".repeat(3000))),
    };
    expect(() => open(text, { files }).variation()).toThrow(cause);
  });

  test("a catalog cannot refer to itself", () => {
    const files = {
      "catalogs/moves.xosc": catalog(
        "moves",
        tag("Maneuver", { name: "m" }, reference("moves", "m")),
      ),
    };
    expect(() =>
      open(scenario({ maneuvers: [reference("moves", "m")] }), { files }).scenario(),
    ).toThrow("CatalogReference is not supported in Maneuver");
  });

  const FILES = { ...APPROACH, "test.xosc": VALID };
  delete FILES["approach.xosc"];
  const VALUES = [
    "",
    "0",
    "-1",
    "1e6",
    "1e-300",
    "1e999",
    "NaN",
    "true",
    "$",
    "$rate",
    "${",
    "${1/0}",
    "Ego",
    "Lead",
    "__proto__",
    "constructor",
    "step",
    "distance",
  ];
  const nth = (text, pattern, index, change) => {
    const matches = [...text.matchAll(pattern)];
    const { 0: found, index: start } = matches[index % matches.length];
    return text.slice(0, start) + change(found) + text.slice(start + found.length);
  };
  const damages = fc.oneof(
    fc
      .constantFrom(...VALUES)
      .map((value) => (text, i) => nth(text, /"[^"]*"/g, i, () => `"${value}"`)),
    fc.constant((text, i) => nth(text, / \w+="[^"]*"/g, i, () => "")),
    fc
      .constantFrom(0, 2)
      .map(
        (times) => (text, i) => nth(text, /<(\w+)[^<]*<\/\1>/g, i, (leaf) => leaf.repeat(times)),
      ),
    fc
      .string({ unit: "binary", maxLength: 4 })
      .map((junk) => (text, i) => nth(text, /[^]/g, i, () => junk)),
  );

  test("any damage gives a refusal that names a file, or a run with finite positions", () => {
    const seen = { refused: 0, played: 0 };
    fc.assert(
      fc.property(
        fc.constantFrom(...Object.keys(FILES)),
        damages,
        fc.nat(),
        (file, damage, index) => {
          const files = { ...FILES, [file]: damage(FILES[file], index * 7919) };
          let world;
          try {
            world = new World(open(VALID, { files }).scenario().encounter, {
              deadTimeS: 0,
              jerkMps3: 25,
              decelMps2: 9,
            });
            for (let cycle = 0; cycle < 20; cycle++) world.advance("NoAction");
          } catch (error) {
            expect(error).toBeInstanceOf(InputError);
            expect(error.message).toMatch(/\.(xosc|xodr)/);
            return void seen.refused++;
          }
          const { gapM, lateralM, speedMps } = world.traffic.objects[0];
          expect([gapM, lateralM, speedMps].every(Number.isFinite)).toBe(true);
          seen.played++;
        },
      ),
      { seed: 1, numRuns: 1500 },
    );
    expect(Math.min(seen.refused, seen.played)).toBeGreaterThan(100);
  });

  test("an unknown element is refused wherever a motion is read", () => {
    const lines = VALID.split("\n");
    const [from, to] = [lineOf(VALID, "Entities"), lines.length - 1];
    for (let line = from; line <= to; line++) {
      const text = lines.toSpliced(line, 0, "<Stranger/>").join("\n");
      expect(() => open(text)).toThrow(`line ${line + 1}: Stranger is not supported`);
    }
  });
});
