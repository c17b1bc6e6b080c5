// Framework reruns a loader only when the loader's own file is touched. This touches them all
// whenever anything that they read is saved.
import { watch } from "chokidar";
import { once } from "node:events";
import { utimesSync } from "node:fs";
import { relative, resolve, sep } from "node:path";
import { USER_FILES } from "../../src/host/site/inputs.js";
import { isDrawing } from "../../src/host/site/version.js";
import { updatePages } from "./open-pages.js";
import {
  codeOutsideCopy,
  declareVersion,
  loaders,
  mirror,
  openWorkspace,
  ROOT,
  SCRATCH,
} from "./workspace.js";

/** Files that are saved within this time of each other make one version. */
const TOGETHER_MS = 20;
/** By then the page has been dimmed, so a look at the imports does not hold that up. */
const FOLLOW_AFTER_MS = 300;

export async function startPreview(): Promise<void> {
  const watcher = watch(["src", "SAFETY-NOTES.md", "examples/known-failures", ...USER_FILES], {
    ignoreInitial: true,
    ignored: (path) => resolve(path) === resolve(SCRATCH),
    // Without this, a second save soon after the first would raise no event.
    awaitWriteFinish: { stabilityThreshold: TOGETHER_MS, pollInterval: 5 },
  });
  const saved = new Set<string>();
  let outside: string[] = [];
  let timer: NodeJS.Timeout | undefined;

  function outdateResults(): void {
    const now = new Date();
    for (const loader of loaders()) utimesSync(`${ROOT}/${loader}`, now, now);
    declareVersion(outside);
  }

  async function followImports(): Promise<void> {
    const before = outside.join();
    outside = await codeOutsideCopy();
    watcher.add(outside.filter((path) => !path.startsWith("src/")));
    if (outside.join() === before) return;
    outdateResults();
    updatePages();
  }

  function takeSaves(): void {
    const inSrc = [...saved].filter((path) => path.startsWith("src/"));
    const onlyDrawing = inSrc.filter((path) => isDrawing(path.slice("src/".length)));
    inSrc.forEach(mirror);
    if (onlyDrawing.length < saved.size) {
      outdateResults();
      setTimeout(() => void followImports(), FOLLOW_AFTER_MS);
    }
    saved.clear();
    updatePages();
  }

  watcher.on("all", (_, path) => {
    saved.add(relative(".", path).replaceAll(sep, "/"));
    clearTimeout(timer);
    timer = setTimeout(takeSaves, TOGETHER_MS);
  });
  await once(watcher, "ready");
  openWorkspace();
  await followImports();
  declareVersion(outside);
}
