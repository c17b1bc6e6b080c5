import type { CrashProfile } from "../crashes/crash-table.js";
import { Random } from "../sim/random.js";

// Stand-ins for real drives and crashes, so that the benefit page works on a fresh clone.
// They are plausible, and calibrated against nothing.

const STEP_S = 0.25;
const DRIVE_S = 600;

/** The follower: Treiber's intelligent driver model, acting on what it saw a moment ago. */
const FOLLOWER = { accelMps2: 1.5, comfortMps2: 3.5, maxDecelMps2: 7, restGapM: 3, topMps: 40 };
const REACTION_STEPS = 3;

export interface DriveSample {
  timeS: number;
  gapM: number;
  leadMps: number;
  egoMps: number;
}

function followerAccelMps2({ gapM, leadMps, egoMps }: DriveSample, headwayS: number): number {
  const { accelMps2, comfortMps2, maxDecelMps2, restGapM, topMps } = FOLLOWER;
  const approachM = (egoMps * (egoMps - leadMps)) / (2 * Math.sqrt(accelMps2 * comfortMps2));
  const wantedGapM = restGapM + Math.max(0, egoMps * headwayS + approachM);
  return Math.max(
    -maxDecelMps2,
    accelMps2 * (1 - (egoMps / topMps) ** 4 - (wantedGapM / gapM) ** 2),
  );
}

/** Ten minutes behind a lead that changes its speed every few seconds, at up to 3.5 m/s². */
export function generatedDrive(seed: number): DriveSample[] {
  const random = new Random(seed, "traffic");
  const headwayS = random.between(0.7, 1.6);
  const cruiseMps = random.between(12, 33);
  const samples = [
    { timeS: 0, gapM: cruiseMps * headwayS + 5, leadMps: cruiseMps, egoMps: cruiseMps },
  ];
  let aim = { untilS: 0, speedMps: cruiseMps, decelMps2: 0 };
  for (let step = 1; step * STEP_S <= DRIVE_S; step++) {
    const last = samples[step - 1];
    if (last.timeS >= aim.untilS) {
      aim = {
        untilS: last.timeS + random.between(5, 25),
        speedMps: cruiseMps * Math.min(1, random.between(0.2, 1.6)),
        decelMps2: 0.5 + 3 * random.uniform() ** 2,
      };
    }
    const floorMps = last.leadMps - aim.decelMps2 * STEP_S;
    const leadMps = Math.max(floorMps, Math.min(last.leadMps + STEP_S, aim.speedMps));
    const seen = samples[Math.max(0, step - 1 - REACTION_STEPS)];
    const egoMps = Math.max(0, last.egoMps + followerAccelMps2(seen, headwayS) * STEP_S);
    const gapM = last.gapM + ((last.leadMps + leadMps - last.egoMps - egoMps) / 2) * STEP_S;
    samples.push({ timeS: step * STEP_S, gapM, leadMps, egoMps });
  }
  return samples;
}

/** The drive as a ground-truth log. */
export function driveLog(samples: readonly DriveSample[]): string {
  const rows = samples.map(({ timeS, gapM, leadMps, egoMps }) =>
    [timeS, gapM, leadMps - egoMps, egoMps].map((value) => value.toFixed(3)).join(),
  );
  return ["time_s,range_m,range_rate_mps,ego_speed_mps", ...rows].join("\n");
}

/** A lead that stands still, one time in four, and otherwise brakes at 2 to 8 m/s². */
export function generatedCrash(seed: number): CrashProfile {
  const random = new Random(seed, "traffic");
  const speedMps = random.uniform() < 0.25 ? 0 : random.between(5, 30);
  const decelMps2 = random.between(2, 8);
  const brakingS = Math.min(speedMps / decelMps2, random.between(1.5, 5));
  return {
    id: String(seed),
    weight: 1,
    finalSpeedMps: Math.max(0, speedMps - decelMps2 * brakingS),
    phases: [{ accelMps2: -decelMps2, durationS: brakingS }],
    holdS: speedMps === 0 ? 5 : random.between(0, 1),
  };
}
