// The one thing that Framework's preview server lacks: it reruns a loader only when the loader's own
// file changes, so this touches the loaders whenever anything that they read does.
import { watch } from "chokidar";
import { existsSync, readdirSync, utimesSync, writeFileSync } from "node:fs";
import { relative, resolve, sep } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { sourcesOf } from "../../src/host/site/bundle-arbiter.js";
import { USER_ARBITER, USER_FILES } from "../../src/host/site/inputs.js";
import { CACHE, mirror, ROOT, SCRATCH } from "./workspace.js";

const POLL_MS = 25;
/** What no loader reads. */
const DRAWING = /^src\/(components\/|.*\.(md|css)$)/;

/** Touched on every save, which tells a running loader to give up. */
export const SAVED = `${CACHE}/saved`;

const loaders = (): string[] =>
  ["data", "pages"].flatMap((folder) =>
    readdirSync(`${ROOT}/${folder}`).flatMap((name) =>
      name.endsWith(".ts") ? `${folder}/${name}` : [],
    ),
  );

/** Framework writes a loader's output to a file named for its own process, which is this one. */
const isRunning = (loader: string): boolean =>
  existsSync(`${CACHE}/${loader.replace(/ts$/, String(process.pid))}`);

const waiting = new Set<string>();

async function rerun(loader: string): Promise<void> {
  if (waiting.has(loader)) return;
  waiting.add(loader);
  // A touch during a run would be lost: the stale output would look newer than it.
  do await sleep(POLL_MS);
  while (isRunning(loader));
  waiting.delete(loader);
  if (existsSync(`${ROOT}/${loader}`)) utimesSync(`${ROOT}/${loader}`, new Date(), new Date());
}

export function watchSources(): void {
  const watcher = watch(["src", "SAFETY-NOTES.md", ...USER_FILES], {
    ignoreInitial: true,
    ignored: (path) => resolve(path) === resolve(SCRATCH),
    // Without this, a second save soon after the first would raise no event.
    awaitWriteFinish: { stabilityThreshold: 2 * POLL_MS, pollInterval: 10 },
  });
  const watchImports = async (): Promise<void> => {
    if (USER_ARBITER === undefined) return;
    const outside = (path: string): boolean => !path.startsWith("src/");
    watcher.add((await sourcesOf(USER_ARBITER)).filter(outside));
  };
  watcher.on("all", (_, changed) => {
    const path = relative(".", changed).replaceAll(sep, "/");
    if (path.startsWith("src/")) mirror(path);
    if (DRAWING.test(path)) return;
    writeFileSync(SAVED, "");
    void Promise.all([...loaders().map(rerun), watchImports()]);
  });
  writeFileSync(SAVED, "");
  void watchImports();
}
