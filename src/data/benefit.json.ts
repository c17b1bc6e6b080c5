import { USER_CRASHES, USER_DRIVES } from "../../scripts/site/inputs.js";
import { writeJson } from "../../scripts/site/loading.js";
import { measureBenefit } from "../../scripts/site/measure-benefit.js";

const TRIALS = 1;

writeJson(TRIALS, await measureBenefit(USER_DRIVES, USER_CRASHES, TRIALS));
