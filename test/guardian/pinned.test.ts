// The other tests say what each mechanism is for. This one notices any change at all in how they
// work together. After a change that is meant, renew it with vitest's --update.
import { createHash } from "node:crypto";
import { expect, it } from "vitest";
import { createGuardian } from "../../src/lib/guardian/index.js";
import { Random } from "../../src/lib/sim/random.js";
import { times } from "./drive.js";

/** Four seconds of up to four objects, each with motion, fields and faults of its own. */
function explainedRun(seed) {
  const random = new Random(seed, "traffic");
  const maybe = (chance, value, otherwise) => (random.uniform() < chance ? value : otherwise);
  const ego = {
    speedMps: random.between(0, maybe(0.2, 2, 35)),
    accelMps2: maybe(0.4, random.between(-9, 1), 0),
    yawRateRadps: maybe(0.6, 0.03 * random.normal()),
  };
  const [hasEgo, status] = [maybe(0.85, true), maybe(0.3, { camera: "ok" })];
  const objects = times(random.integer(1, 4), () => ({
    rangeM: random.between(1, 5 + 3 * ego.speedMps),
    speedMps: maybe(0.4, 0, ego.speedMps * random.between(-0.3, 1.1)),
    accelMps2: maybe(0.5, random.between(-11, 1), 0),
    lateralM: maybe(0.7, 2 * random.normal()),
    driftMps: maybe(0.5, 1.5 * random.normal(), 0),
    sensors: maybe(0.5, ["radar", "camera"], maybe(0.7, ["radar"], ["camera"])),
    stated: maybe(0.5, {
      ageS: random.between(0, 0.2),
      rangeSdM: 0.3,
      rateSdMps: 0.15,
      widthM: 1.6,
    }),
    rateFaults: { radar: maybe(0.15, -3, 0), camera: maybe(0.25, -7, 0) },
    cycles: [random.integer(-20, 30), random.integer(50, 150)],
    missChance: maybe(0.2, 0.5, 0.05),
  }));

  const guardian = createGuardian();
  return times(80, (cycle) => {
    ego.speedMps = Math.max(0, ego.speedMps + ego.accelMps2 / 20);
    const reports = objects.flatMap((object) => {
      if (cycle > 30 && object.speedMps > 0) object.speedMps += object.accelMps2 / 20;
      const rateMps = object.speedMps - ego.speedMps;
      object.rangeM += rateMps / 20;
      const inView = cycle >= object.cycles[0] && cycle < object.cycles[1];
      const sd = object.stated ? 0.15 : 0.5;
      return object.sensors
        .filter(() => inView && random.uniform() > object.missChance)
        .map((sensor) => ({
          sensor,
          confidence: 0.9,
          rangeM: Math.max(0, object.rangeM + sd * random.normal()),
          rangeRateMps: rateMps + object.rateFaults[sensor] + sd * random.normal(),
          lateralM: object.lateralM + (object.driftMps * cycle) / 20 + 0.1 * random.normal(),
          ...object.stated,
        }));
    });
    guardian.step(reports, hasEgo && ego, status);
    return guardian.explain();
  });
}

it("explains 300 seeded runs as it did when they were pinned", () => {
  const hash = createHash("sha256");
  const cycles = { NoAction: 0, Warn: 0, Brake: 0 };
  for (const told of times(300, explainedRun).flat()) {
    const { decision, reason, track, warnTtcS, brakeTtcS, channels } = told;
    const numbers = [warnTtcS, brakeTtcS, track?.id, track?.rangeM, track?.lateralM];
    hash.update(
      `${reason} ${channels.radar} ${channels.camera} ${numbers.map((n) => Math.round(1000 * n))}`,
    );
    cycles[decision]++;
  }
  expect({ cycles, digest: hash.digest("hex").slice(0, 16) }).toMatchInlineSnapshot(`
    {
      "cycles": {
        "Brake": 9366,
        "NoAction": 12446,
        "Warn": 2188,
      },
      "digest": "908319116ab4d274",
    }
  `);
});
