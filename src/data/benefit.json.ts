import { USER_CRASHES, USER_DRIVES, USER_MAPPING } from "../host/site/inputs.js";
import { FEATURED, labelOf, provenanceOf, writeJson } from "../host/site/loading.js";
import { measureBenefit } from "../host/site/measure-benefit.js";

const TRIALS = 1;

const study = await measureBenefit(USER_DRIVES, USER_CRASHES, TRIALS, USER_MAPPING);

writeJson({ provenance: provenanceOf(TRIALS), featured: FEATURED.map(labelOf), ...study });
