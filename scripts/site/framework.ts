// Sets Framework up, once for the process, however often it reads its configuration.
import { stayOffline } from "./offline.js";
import { SAVED, watchSources } from "./watch.js";
import { openWorkspace, OUTPUT, ROOT } from "./workspace.js";

const previewing = process.argv.includes("preview");

openWorkspace();
stayOffline();
if (previewing) watchSources();

const runLoader = [process.execPath, "scripts/site/run-loader.js", `--root=${ROOT}`];

export const FRAMEWORK = {
  root: ROOT,
  output: OUTPUT,
  interpreters: { ".ts": previewing ? [...runLoader, `--saved=${SAVED}`] : runLoader },
};
