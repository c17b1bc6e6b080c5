import { describe, expect, test } from "vitest";
import {
  ahead,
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
  scenario,
  parameter,
  play,
  ramp,
  reference,
  road,
  speed,
  state,
  tag,
  time,
  vehicle,
} from "./fixture.js";

const bend = (curvature) => ({
  files: { "roads/road.xodr": road({ curve: tag("arc", { curvature }) }) },
});

describe("the start", () => {
  test("ds lies between reference points, and dLane counts to the left", () => {
    const lead = play({ lead: [ahead(30, { dLane: 1, offset: -0.5 })] })(0);
    expect(lead).toMatchObject({ name: "Lead", gapM: 26, lateralM: 3.5, speedMps: 0 });
    expect(lead.world.carBox).toMatchObject({ widthM: 2, lengthM: 4 });
  });

  test.each([
    [{ distance: 30 }, 30],
    [{ distance: 30, freespace: false }, 26],
    [{ timeGap: 2 }, 40],
    [{ distance: 30, displacement: "any" }, 30],
    [{ distance: 30, displacement: undefined }, -38],
    [{ timeGap: 2, displacement: "trailingReferencedEntity" }, -28],
  ])("a distance of %j gives a gap of %d m", (given, gapM) => {
    expect(play({ lead: [distance(given), ahead(9), speed(10)] })(0).gapM).toBeCloseTo(gapM);
  });

  test.each([
    [{ value: -5 }, 15],
    [{ value: 0.5, speedTargetValueType: "factor" }, 10],
  ])("a speed of %j follows the car's, though that is written later", (to, speedMps) => {
    expect(play({ lead: [ahead(50), speed(to)] })(0).speedMps).toBe(speedMps);
  });

  test("another entity can be the car", () => {
    const other = play({ lead: [onLane(-3, 20), speed(30)] }, { ego: "Lead" })(1);
    expect(other).toMatchObject({ name: "Ego", gapM: expect.closeTo(16), lateralM: 4 });
  });

  test("the left lanes go forward under left-hand traffic", () => {
    const files = { "roads/road.xodr": road({ rule: "LHT" }) };
    expect(play({ ego: [onLane(1, 50), speed(25)] }, { files })(1).gapM).toBeCloseTo(95);
  });

  test("an unused hitch is passed over, and a trailer is refused", () => {
    const withPart = (part) =>
      open(scenario({ leadBody: reference("cars", "van") }), {
        files: { "catalogs/cars.xosc": catalog("cars", vehicle("van", 2, part)) },
      }).scenario();
    expect(withPart(tag("TrailerHitch", { dx: -1 })).passedOver).toEqual([
      "unused trailer couplings",
    ]);
    expect(() => withPart(tag("Trailer"))).toThrow(/Trailer is not supported/);
  });

  test("a catalog entry takes its assignments, and its own defaults", () => {
    const declared = tag("ParameterDeclarations", {}, parameter("a", 1), parameter("b", 0.5));
    const files = { "catalogs/cars.xosc": catalog("cars", vehicle("van", "${$a + $b}", declared)) };
    const pieces = {
      parameters: [parameter("b", 3)],
      leadBody: reference("cars", "van", { a: "$b" }),
    };
    expect(play(pieces, { files })(0).acrossM).toBe(3.5);
  });
});

describe("a bend", () => {
  test.each([1, -1])("has its own radius and length in each lane, to side %d", (side) => {
    const radiusM = 100 + side * 6;
    const then = play({ lead: [ahead(54, { dLane: 1 }), speed(20)] }, bend(side / 100));
    expect(then(0).world.yawRateRadps / then(0).world.car.speedMps).toBeCloseTo(side / radiusM, 9);
    expect(then(0).gapM).toBeCloseTo(0.54 * radiusM - 4);
    const gainM = 20 * (radiusM / (radiusM - side * 4) - 1);
    expect(then(1).gapM).toBeCloseTo(0.54 * radiusM - 4 + gainM);
  });

  test.each([
    ["entity", 106 * Math.asin(50 / 106)],
    ["lane", 50],
    ["road", 53],
  ])("measures 50 m in the %s's coordinates", (coordinateSystem, arcM) => {
    const lead = [ahead(9), distance({ distance: 50, freespace: false, coordinateSystem })];
    expect(play({ lead }, bend(0.01))(0).gapM).toBeCloseTo(arcM - 4);
  });
});

describe("a change of speed", () => {
  test.each([
    ["rate", 5],
    ["rate", -5],
    ["time", 2],
    ["distance", 30],
  ])("by %s %d takes 2 s from 20 to 10 m/s", (dimension, value) => {
    const then = play({
      events: [event("e", speed(10, dynamics("linear", dimension, value)), at(1))],
    });
    expect(then(2)).toMatchObject({ speedMps: expect.closeTo(15), accelMps2: -5 });
    expect(then(4)).toMatchObject({ speedMps: 10, accelMps2: 0, gapM: expect.closeTo(80) });
  });

  test("goes on from Init", () => {
    expect(play({ lead: [ahead(104), ramp(20, 2)] })(2).speedMps).toBeCloseTo(4);
  });

  test("keeps within the vehicle's performance", () => {
    const limits = tag("Performance", { maxSpeed: 22, maxAcceleration: 1, maxDeceleration: 3 });
    const events = [event("up", ramp(30, 9)), event("down", ramp(0, 9), at(5))];
    const then = play({ leadBody: vehicle("truck", 2, limits), events });
    expect([1, 5, 6].map((timeS) => then(timeS).speedMps)).toEqual(
      [21, 22, 19].map((v) => expect.closeTo(v)),
    );
    expect(then(6).world.remarks.join()).toMatch(
      /Lead.*maxSpeed of 22 m.s.*maxAcceleration.*maxDeceleration/,
    );
  });

  test("to a relative target stops at 0", () => {
    const events = [event("down", ramp({ value: -30 }, 10))];
    expect(play({ events })(4).speedMps).toBe(0);
    expect(play({ lead: [ahead(104), speed({ value: -30 })] })(0).speedMps).toBe(0);
  });
});

describe("a lane change", () => {
  const changing = (pace, more = {}) => play({ events: [event("e", laneChange(-1, pace, more))] });

  test.each([
    ["sinusoidal", "rate", Math.PI / 2, (1 - Math.SQRT1_2) / 2],
    ["cubic", "rate", 1.5, 5 / 32],
    ["linear", "rate", 1, 1 / 4],
    ["sinusoidal", "time", 4, (1 - Math.SQRT1_2) / 2],
    ["linear", "distance", Math.sqrt(80 ** 2 - 4 ** 2), 1 / 4],
  ])("that is %s, by %s, takes 4 s", (shape, dimension, value, shareAfter1S) => {
    const then = changing(dynamics(shape, dimension, value));
    expect(then(1).lateralM).toBeCloseTo(-4 * shareAfter1S);
    expect(then(3.9).lateralMps).toBeLessThan(0);
    expect(then(4.05)).toMatchObject({ lateralM: -4, lateralMps: 0 });
  });

  test("costs ground, since speed is along the path", () => {
    const lead = changing(dynamics("linear", "time", 1))(2);
    expect(lead.gapM).toBeCloseTo(80 + Math.sqrt(20 ** 2 - 4 ** 2));
  });

  test("ends at its offset", () => {
    expect(changing(dynamics("step", "time", 0), { targetLaneOffset: 1 })(0).lateralM).toBe(-3);
  });

  test("goes nowhere at rest", () => {
    const events = [event("e", laneChange(1, dynamics("linear", "time", 1)))];
    expect(play({ lead: [ahead(104)], events })(2).lateralM).toBe(0);
  });
});

describe("a trigger", () => {
  /** When a marker event starts. The lead is at 10 m/s, in the lane to the left. */
  function firesS(
    when,
    { events = [], lead = [ahead(104, { dLane: 1 }), speed(10)], ...more } = {},
    options = {},
  ) {
    const marker = event("marker", ahead(500), when);
    const then = play({ lead, events: [marker, ...events], ...more }, options);
    for (let cycle = 0; cycle < 400; cycle++) if (then(cycle / 20).gapM > 400) return cycle / 20;
    return null;
  }
  const gap = (more, name = "RelativeDistanceCondition") =>
    byEntity(
      "Ego",
      tag(name, {
        entityRef: "Lead",
        rule: "lessOrEqual",
        freespace: true,
        relativeDistanceType: "longitudinal",
        ...more,
      }),
    );
  const slow = (who, rule = "any") =>
    byEntity(who, tag("SpeedCondition", { value: 15, rule: "lessThan" }), rule);
  const slowing = { events: [event("e", ramp(5, 5), at(1.02))] };

  test.each([
    ["a time", at(2), 2],
    ["a delay", condition(time(2), "none", 1.5), 3.5],
    ["a rising edge that is late", condition(time(2), "rising", 1.5), 3.5],
    ["no edge at the first look", condition(time(0), "rising"), null],
    ["a falling edge", condition(time(2, "lessThan"), "falling"), 2],
    ["either edge", condition(time(2, "lessThan"), "risingOrFalling"), 2],
    ["all of a group", [at(2), at(3)], 3],
    ["edges that do not meet", [condition(time(2), "rising"), at(3)], null],
    ["a gap between bumpers", condition(gap({ value: 50 })), 5],
    ["a gap between axles", condition(gap({ value: 50, freespace: false })), 5.4],
    [
      "a straight distance",
      condition(gap({ value: 5, freespace: false, relativeDistanceType: "euclidianDistance" })),
      10.1,
    ],
    ["a lateral gap", condition(gap({ value: 2, relativeDistanceType: "lateral" })), 0],
    [
      "a lateral gap that stays wider",
      condition(gap({ value: 1.9, relativeDistanceType: "lateral" })),
      null,
    ],
    ["a headway", condition(gap({ value: 2 }, "TimeHeadwayCondition")), 6],
    [
      "a distance travelled",
      condition(byEntity("Lead", tag("TraveledDistanceCondition", { value: 30 }))),
      3,
    ],
    ["any entity", condition(slow(["Ego", "Lead"])), 0],
    ["all entities", condition(slow(["Ego", "Lead"], "all")), null],
    [
      "no collision in passing",
      condition(byEntity("Ego", tag("CollisionCondition/EntityRef", { entityRef: "Lead" }))),
      null,
    ],
  ])("waits for %s", (_, when, timeS) => {
    expect(firesS(when)).toBe(timeS);
  });

  test.each([
    ["event", "e", "startTransition", 1.05],
    ["event", "m::e", "runningState", 1.05],
    ["action", "e action", "endTransition", 2.05],
    ["action", "e action", "completeState", 2.05],
    ["action", "e action", "stopTransition", null],
  ])("waits for the %s %s to reach %s", (kind, name, reached, timeS) => {
    expect(firesS(condition(state(kind, name, reached)), slowing)).toBe(timeS);
  });

  test("sees what the car does", () => {
    const slower = byEntity(
      "Ego",
      tag("RelativeSpeedCondition", { entityRef: "Lead", value: 0, rule: "lessThan" }),
    );
    const standing = byEntity("Ego", tag("StandStillCondition", { duration: 1 }));
    expect(firesS(condition(slower))).toBe(null);
    expect(firesS(condition(slower), {}, { brakeS: 1 })).toBe(3.05);
    expect(firesS(condition(standing), {}, { brakeS: 1 })).toBe(6.05);
  });

  test("sees a collision", () => {
    const touching = byEntity("Ego", tag("CollisionCondition/EntityRef", { entityRef: "Lead" }));
    expect(firesS(condition(touching), { lead: [ahead(24.2), speed(10)] })).toBe(2.05);
  });

  test("sees a variable that an event sets, and a parameter", () => {
    const variables = [
      tag("VariableDeclaration", { name: "go", variableType: "boolean", value: false }),
    ];
    const set = tag(
      "GlobalAction/VariableAction",
      { variableRef: "go" },
      tag("SetAction", { value: true }),
    );
    const go = tag("ByValueCondition/VariableCondition", {
      variableRef: "go",
      rule: "equalTo",
      value: true,
    });
    expect(firesS(condition(go), { variables, events: [event("e", set, at(2))] })).toBe(2.05);

    const dark = condition(
      tag("ByValueCondition/ParameterCondition", {
        parameterRef: "light",
        rule: "equalTo",
        value: "dark",
      }),
    );
    const parameters = [parameter("light", "day", "string")];
    expect(firesS(dark, { parameters })).toBe(null);
    expect(firesS(dark, { parameters }, { set: ["light=dark"] })).toBe(0);
  });
});

describe("events", () => {
  test.each([
    ["parallel", 14, 4],
    ["override", 18, 4],
    ["overwrite", 18, 4],
    ["skip", 14, 0],
  ])("with priority %s meet a running one", (priority, speedMps, lateralM) => {
    const events = [
      event("slow", ramp(10, 2)),
      event("turn", laneChange(1, dynamics("linear", "time", 1)), at(1), { priority }),
    ];
    const then = play({ events });
    expect(then(3)).toMatchObject({ speedMps: expect.closeTo(speedMps), lateralM });
    expect(then(7).lateralM).toBe(lateralM);
  });

  test("that are skipped may run later, if their count allows", () => {
    const when = condition(
      byEntity("Lead", tag("SpeedCondition", { rule: "lessThan", value: 15 })),
      "risingOrFalling",
    );
    const events = (maximumExecutionCount) => [
      event("slow", ramp(10, 2)),
      event("turn", ahead(50, { dLane: 1 }), when, { priority: "skip", maximumExecutionCount }),
      event("away", speed(20), at(6)),
    ];
    expect([1, 2].map((count) => play({ events: events(count) })(7).lateralM)).toEqual([0, 4]);
  });

  test.each(["before", "after"])("start once for one transition, written %s it", (order) => {
    const when = condition(state("event", "first", "endTransition"));
    const events = [
      event("again", speed({ entityRef: "Lead", value: 1 }), when, { maximumExecutionCount: 9 }),
      event("first", ahead(104), at(1)),
    ];
    expect(play({ events: order === "before" ? events : events.reverse() })(2).speedMps).toBe(21);
  });

  test("end for all their actors when overridden for one", () => {
    const actors = tag(
      "Actors",
      { selectTriggeringEntities: false },
      tag("EntityRef", { entityRef: "Other" }),
    );
    const maneuver = tag("Maneuver", { name: "n" }, event("fast", ramp(30, 1), at(1)));
    const then = play({
      other: [ahead(104, { dLane: 1 }), speed(20)],
      actor: ["Lead", "Other"],
      events: [event("slow", ramp(0, 2))],
      groups: [tag("ManeuverGroup", { name: "h", maximumExecutionCount: 1 }, actors, maneuver)],
    });
    expect(then(3).world.objects.map((one) => one.speedMps)).toEqual([
      expect.closeTo(18, 6),
      expect.closeTo(20, 6),
    ]);
  });

  test("take over a speed that another is changing, which stops that one", () => {
    const turn = event(
      "turn",
      ahead(50, { dLane: 1 }),
      condition(state("action", "slow action", "stopTransition")),
    );
    const events = [event("slow", ramp(0, 2)), event("fast", ramp(30, 1), at(1)), turn];
    expect(play({ events })(3)).toMatchObject({ speedMps: expect.closeTo(20), lateralM: 4 });
  });

  test("repeat up to their count", () => {
    const events = [
      event("e", speed({ entityRef: "Lead", value: 1 }), at(1), { maximumExecutionCount: 3 }),
    ];
    expect(play({ events })(2).speedMps).toBe(23);
  });

  test("stop with their act", () => {
    const act = [
      tag("StartTrigger/ConditionGroup", {}, at(1)),
      tag("StopTrigger/ConditionGroup", {}, at(3)),
    ];
    expect(play({ events: [event("e", ramp(0, 2))], act })(5).speedMps).toBeCloseTo(16);
  });

  test("come from a catalog", () => {
    const brake = tag(
      "Maneuver",
      { name: "brake" },
      tag("ParameterDeclarations", {}, parameter("rate", 1)),
      event("e", ramp(0, "$rate")),
    );
    const files = { "catalogs/moves.xosc": catalog("moves", brake) };
    expect(
      play({ maneuvers: [reference("moves", "brake", { rate: 4 })] }, { files })(1).speedMps,
    ).toBeCloseTo(16);
  });
});

describe("the scripts end", () => {
  const endS = (then, timeS) => then(timeS).world.traffic.endS;

  test("after the stop trigger, once running actions are complete, and nothing more starts", () => {
    const then = play({
      events: [event("e", ramp(30, 2)), event("late", speed(0), at(2))],
      stop: [at(1)],
    });
    expect(endS(then, 4)).toBe(Infinity);
    expect(endS(then, 6)).toBeCloseTo(5);
    expect(then(6).speedMps).toBe(30);
  });

  test("after 60 s in which nothing moved, and a rate of 0 moves nothing", () => {
    const then = play({ events: [event("e", ramp(30, 0), at(1))] });
    expect(endS(then, 60)).toBe(Infinity);
    expect(endS(then, 62)).toBe(61);
  });

  test("and begin again with an event", () => {
    const far = condition(byEntity("Ego", tag("TraveledDistanceCondition", { value: 1400 })));
    const then = play({ events: [event("e", ramp(30, 1), far)] });
    expect([69, 71].map((timeS) => endS(then, timeS))).toEqual([60, Infinity]);
  });

  test.each([at(100), condition(time(10), "rising", 90)])(
    "not while an event is due by the clock",
    (when) => {
      const then = play({ events: [event("e", speed(30), when)] });
      expect([70, 150, 170].map((timeS) => endS(then, timeS))).toEqual([Infinity, Infinity, 160]);
    },
  );
});
