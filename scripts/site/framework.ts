// Sets Framework up, once for the process, however often it reads its configuration.
import { defaultInterpreters } from "@observablehq/framework/dist/loader.js";
import { OUTPUT, startBuild, startLongLoaders } from "./build.js";
import { stayOffline } from "./offline.js";
import { bundleLargePackages } from "./packages.js";
import { startPreview } from "./preview.js";
import { ROOT } from "./workspace.js";

const mode = process.argv.includes("preview") ? "preview" : "build";
const runner = [process.execPath, "scripts/site/run-loader.js", mode, ROOT];
const interpreters = Object.fromEntries(
  Object.entries(defaultInterpreters).map(([ending, command]) => [
    ending,
    [...runner, JSON.stringify(command)],
  ]),
);

await (mode === "preview" ? startPreview() : startBuild());
if (mode === "build") startLongLoaders(interpreters);
stayOffline();
await bundleLargePackages();

export const FRAMEWORK = { root: ROOT, output: OUTPUT, interpreters };
