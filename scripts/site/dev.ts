// Framework's preview server, with the one thing it lacks: it reruns a loader only when the loader's
// own file changes, so this touches the loaders whenever anything that they read does.
import { watch } from "chokidar";
import { existsSync, readdirSync, utimesSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { bundleArbiter } from "../../src/host/site/bundle-arbiter.js";
import {
  USER_ARBITER,
  USER_CRASHES,
  USER_DRIVES,
  USER_MAPPING,
} from "../../src/host/site/inputs.js";
import { CACHE } from "./offline.js";

const POLL_MS = 50;

const loaders = (): string[] =>
  ["data", "pages"].flatMap((folder) =>
    readdirSync(`src/${folder}`).flatMap((name) =>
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
  if (existsSync(`src/${loader}`)) utimesSync(`src/${loader}`, new Date(), new Date());
}

const watcher = watch(
  [
    "src/lib",
    "src/host",
    "SAFETY-NOTES.md",
    USER_ARBITER,
    USER_CRASHES,
    USER_DRIVES,
    USER_MAPPING,
  ].flatMap((path) => path ?? []),
  // Without this, a second save soon after the first would raise no event.
  { ignoreInitial: true, awaitWriteFinish: { stabilityThreshold: POLL_MS, pollInterval: 10 } },
);

async function refresh(): Promise<void> {
  await Promise.all([...loaders().map(rerun), watchArbiterImports()]);
}

async function watchArbiterImports(): Promise<void> {
  if (USER_ARBITER === undefined) return;
  // An arbiter that does not compile is reported by the loaders.
  const bundle = await bundleArbiter(USER_ARBITER).catch(() => undefined);
  watcher.add(bundle?.sources ?? []);
}

watcher.on("all", () => void refresh());
await refresh();

process.argv.splice(2, 0, "preview");
await import("@observablehq/framework/dist/bin/observable.js");
