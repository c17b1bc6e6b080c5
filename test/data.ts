import { join } from "node:path";
import { describe } from "vitest";

/** The folder of outside data, which is never copied into the repository. */
export const DATA = process.env.GUARDIAN_DATA;

/** A suite that needs the outside data. It is skipped, visibly, when GUARDIAN_DATA is unset. */
export const withData = describe.skipIf(!DATA);

export const dataPath = (...parts: string[]) => join(DATA ?? "", ...parts);
