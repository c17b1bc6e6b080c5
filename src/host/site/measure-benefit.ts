import { basename, sep } from "node:path";
import { BASELINES } from "../../lib/arbiters/baselines.js";
import { resolveGuardianSettings } from "../../lib/guardian/settings.js";
import { InputError } from "../../lib/input-error.js";
import { OTHER_CAUTIONS_S, type BenefitStudy } from "../../lib/studies/benefit.js";
import { benefitsOf, loadTrips } from "../benefit.js";
import { FEATURED, FIRST_SEED, labelOf, specNamed, specsFor } from "./loading.js";
import { adviceForSite } from "./mapping-advice.js";

/** Crashes avoided and false alerts, for guardian at several cautions and for each baseline. */
export async function measureBenefit(
  drivesFolder: string | undefined,
  crashFile: string | undefined,
  trials: number,
  mappingFile?: string,
): Promise<BenefitStudy> {
  const trips = await loadTrips(
    { drives: drivesFolder, crashes: crashFile, mapping: mappingFile },
    FIRST_SEED,
  );
  const swept = OTHER_CAUTIONS_S.map((stoppingDelayS) =>
    specNamed("guardian", { arbiter: { stoppingDelayS } }),
  );
  const specs = [...FEATURED, ...specsFor(BASELINES), ...swept];

  const benefits = await benefitsOf(specs, trips, { seed: FIRST_SEED, trials }).catch(
    (error: unknown) => {
      throw error instanceof InputError ? new InputError(adviceForSite(error.message)) : error;
    },
  );
  const points = specs.map((spec, i) => ({
    arbiter: labelOf(spec),
    stoppingDelayS:
      spec.name === "guardian"
        ? resolveGuardianSettings(spec.settings.arbiter).stoppingDelayS
        : null,
    asItIs: !swept.includes(spec),
    ...benefits[i],
    // A published page names a user's files, but not the folders above them.
    warnings: benefits[i].warnings.map((warning) =>
      adviceForSite(warning.replaceAll(`${drivesFolder}${sep}`, "")),
    ),
  }));
  return {
    drives: drivesFolder ? basename(drivesFolder) : null,
    crashTable: crashFile ? basename(crashFile) : null,
    mapping: mappingFile ? basename(mappingFile) : null,
    cases: trips.cases,
    seed: FIRST_SEED,
    trials,
    points,
  };
}
