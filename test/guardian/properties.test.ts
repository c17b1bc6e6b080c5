import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { createGuardian } from "../../src/lib/guardian/index.js";
import { Random } from "../../src/lib/sim/random.js";
import { both, moving, times, tracksAfter } from "./drive.js";

const CYCLES = 60;
const RUNS = 150;
const NOISE = { radar: [0.8, 0.6], camera: [1.6, 1.2] };

const real = (min, max) =>
  fc.integer({ min: 0, max: 1000 }).map((n) => min + ((max - min) * n) / 1000);

const objects = fc.record({
  rangeM: real(2, 100),
  rateMps: real(-25, 8),
  accelMps2: real(-6, 3),
  confidence: real(0.2, 1),
  objectId: fc.integer({ min: 1, max: 3 }),
  sensors: fc.constantFrom(["radar", "camera"], ["radar"], ["camera"]),
  from: fc.integer({ min: 0, max: 30 }),
});

/** Up to four objects, with the simulator's noise and some missed reports. */
const streams = fc
  .tuple(fc.array(objects, { minLength: 1, maxLength: 4 }), fc.nat())
  .map(([all, seed]) => {
    const random = new Random(seed, "sensors");
    const reportsOf = ({ sensors, from, objectId, confidence, ...start }, cycle) => {
      const [rangeM, rateMps] = moving(start.rangeM, start.rateMps, from, start.accelMps2)(cycle);
      return sensors
        .filter(() => cycle >= from && random.uniform() > 0.05)
        .map((sensor) => ({
          sensor,
          objectId,
          rangeM: Math.max(0, rangeM + NOISE[sensor][0] * random.normal()),
          rangeRateMps: rateMps + NOISE[sensor][1] * random.normal(),
          confidence,
        }));
    };
    return times(CYCLES, (cycle) => all.flatMap((object) => reportsOf(object, cycle)));
  });

const egos = fc.option(fc.record({ speedMps: real(0, 40) }), { nil: undefined, freq: 2 });

const changed = (stream, change) => stream.map((reports) => reports.map(change));
const play = (stream, ego, guardian = createGuardian()) =>
  stream.map((reports) => guardian.step(reports, ego));

function explained(stream, ego) {
  const guardian = createGuardian();
  return stream.map((reports) => [guardian.step(reports, ego), guardian.explain()]);
}

/** Checks a property, and that the streams it was checked on do reach both alerts. */
function holds(extra, check) {
  const reached = { Warn: 0, Brake: 0 };
  fc.assert(
    fc.property(streams, egos, extra, (stream, ego, more) => {
      const decisions = play(stream, ego);
      for (const alert of ["Warn", "Brake"]) reached[alert] += Number(decisions.includes(alert));
      check({ stream, ego, decisions }, more);
    }),
    { seed: 2024, numRuns: RUNS },
  );
  expect(reached.Warn).toBeGreaterThan(RUNS / 5);
  expect(reached.Brake).toBeGreaterThan(RUNS / 5);
}

describe("over generated streams", () => {
  it("low confidence alone never brakes", () => {
    holds(real(0, 0.2999), ({ stream, ego }, confidence) => {
      const faint = changed(stream, (report) => ({ ...report, confidence }));
      expect(play(faint, ego)).not.toContain("Brake");
    });
  });

  it("low confidence never brakes by sharing an id with a confident object", () => {
    holds(real(5, 100), ({ stream, ego }, rangeM) => {
      const faint = changed(stream, (report) => ({ ...report, objectId: 1, confidence: 0.29 }));
      const mixed = faint.map((reports, cycle) => [
        ...reports,
        ...both(moving(rangeM, 0.2)(cycle)),
      ]);
      expect(play(mixed, ego)).not.toContain("Brake");
    });
  });

  it("receding objects never alert", () => {
    holds(real(0, 1), ({ stream, ego }, scale) => {
      const receding = changed(stream, (report) => ({
        ...report,
        rangeRateMps: Math.abs(report.rangeRateMps) * scale,
      }));
      expect(new Set(play(receding, ego))).toEqual(new Set(["NoAction"]));
    });
  });

  it("the order of reports and their ids change nothing", () => {
    holds(fc.nat(), ({ stream, ego }, seed) => {
      const random = new Random(seed, "traffic");
      const renamed = changed(stream, (report) => ({
        ...report,
        objectId: random.integer(0, 999),
      }));
      const shuffled = renamed.map((reports) =>
        reports.toSorted((a, b) => a.objectId - b.objectId),
      );
      expect(JSON.stringify(explained(shuffled, ego))).toBe(JSON.stringify(explained(stream, ego)));
    });
  });

  it("a dropout of up to 3 cycles never drops a Brake", () => {
    holds(fc.tuple(fc.nat(), fc.integer({ min: 1, max: 3 })), ({ stream, ego }, [pick, length]) => {
      // A track that is already coasting would be in a longer dropout than this one.
      const braking = explained(stream, ego).flatMap(([decision, { track }], cycle) =>
        decision === "Brake" && !track.coasting ? [cycle] : [],
      );
      if (braking.length === 0) return;
      const cut = braking[pick % braking.length] + 1;
      const decisions = play([...stream.slice(0, cut), ...times(length, () => [])], ego);
      expect(decisions.slice(cut)).toEqual(Array(length).fill("Brake"));
    });
  });

  it("a threat keeps Brake through a dropout of up to 3 cycles and after it", () => {
    const dropouts = fc.tuple(fc.integer({ min: 10, max: 50 }), fc.integer({ min: 1, max: 3 }));
    fc.assert(
      fc.property(real(3, 35), dropouts, egos, (speed, [from, length], ego) => {
        const stream = times(CYCLES, (cycle) =>
          cycle >= from && cycle < from + length ? [] : both(moving(1.5 * speed, -speed)(cycle)),
        );
        expect(new Set(play(stream, ego).slice(9))).toEqual(new Set(["Brake"]));
      }),
      { seed: 2024, numRuns: RUNS },
    );
  });

  it("alerts clear within 2 s of the threat going, to an empty road or a harmless lead", () => {
    holds(fc.boolean(), ({ stream, ego }, empty) => {
      const after = times(60, (cycle) => (empty ? [] : both(moving(150, 1)(cycle))));
      const decisions = play([...stream, ...after], ego).slice(CYCLES + 40);
      expect(new Set(decisions)).toEqual(new Set(["NoAction"]));
    });
  });

  it("the reports are left as they were, and are not kept", () => {
    holds(fc.constant(0), ({ stream, ego, decisions }) => {
      const guardian = createGuardian();
      const replayed = stream.map((reports) => {
        const lent = reports.map((report) => ({ ...report }));
        const decision = guardian.step(lent, ego);
        if (JSON.stringify(lent) !== JSON.stringify(reports)) return "changed";
        for (const report of lent) Object.assign(report, { rangeM: NaN, rangeRateMps: NaN });
        return decision;
      });
      expect(replayed).toEqual(decisions);
    });
  });
});

describe("junk input", () => {
  const numbers = fc.oneof(fc.double(), real(-50, 150), real(0, 1), fc.constantFrom(0, 1e4, -1e3));
  const report = fc.record({
    sensor: fc.constantFrom("radar", "camera", "lidar"),
    objectId: numbers,
    rangeM: numbers,
    rangeRateMps: numbers,
    confidence: fc.oneof(numbers, fc.constant(1)),
  });
  const anything = fc.anything({ maxDepth: 1, withBigInt: true });
  const cycle = fc.tuple(
    fc.oneof(anything, fc.array(anything), fc.array(report), fc.array(report)),
    fc.oneof(anything, fc.record({ speedMps: numbers, accelMps2: numbers })),
    fc.integer({ min: 1, max: 10 }),
  );

  it("never throws, and never blinds the arbiter to a threat that follows at once", () => {
    const threat = times(70, (i) => both(moving(40, -10)(i)));
    fc.assert(
      fc.property(fc.array(cycle, { minLength: 1 }), (junk) => {
        const guardian = createGuardian();
        for (const [reports, ego, repeats] of junk) {
          const decisions = play(Array(repeats).fill(reports), ego, guardian);
          expect(decisions.at(-1)).toBeOneOf(["NoAction", "Warn", "Brake"]);
          expect(guardian.explain().reason).not.toContain("NaN");
        }
        const decisions = play(threat, undefined, guardian);
        // True TTC is 2 s in cycle 40, and under 1.4 s from cycle 53.
        expect(decisions[40]).toBe("Warn");
        expect(new Set(decisions.slice(55))).toEqual(new Set(["Brake"]));
      }),
      { seed: 2024, numRuns: RUNS },
    );
  });

  it("never leaves more tracks than can coast, however much of it there is", () => {
    const counts = times(12, (seed) => {
      const random = new Random(seed, "sensors");
      const flood = () => both([random.between(0, 300), random.between(-60, 20)]);
      return tracksAfter(10 + seed, () => times(150, flood).flat()).length;
    });
    expect(Math.max(...counts)).toBeGreaterThan(64);
    expect(Math.max(...counts)).toBeLessThanOrEqual(2 * 64 * 11);
  });
});
