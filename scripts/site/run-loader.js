// How Framework runs a TypeScript loader. It is bundled first, with the pool's worker, since tsx
// would take a good part of a second in every thread. JavaScript, so that this file needs no tsx.
import { build } from "esbuild";
import { fstatSync, ftruncateSync, watchFile, writeSync } from "node:fs";
import { join, relative, resolve, sep } from "node:path";
import { pathToFileURL } from "node:url";
import { parseArgs } from "node:util";

/** src/components/loading.ts reads what follows it as the cause, and nothing as "wait". */
const FAILURE = "\0failure:";
const STDOUT = 1;

// `saved` is given under the preview server: a file that it touches whenever a source changes.
const { values, positionals } = parseArgs({ strict: false });
const { root, saved } = values;
const loader = join("src", relative(root, positionals[0]));

/** A build has to fail. A preview has to show why, and a page can read only a loader's output. */
function fail(cause) {
  const text = cause.replaceAll(process.cwd() + sep, "");
  if (text) writeSync(2, `\nerror: ${text}\n`);
  if (saved) {
    ftruncateSync(STDOUT);
    writeSync(STDOUT, FAILURE + text, 0);
  }
  process.exit(saved ? 0 : 1);
}

function causeOf(error) {
  const [{ location, text } = {}] = error?.errors ?? [];
  if (location) return `${location.file}, line ${location.line}: ${text}`;
  if (error?.name === "InputError") return error.message;
  const [, file, line] = /\n +at (?:.*\()?(.+\.ts):(\d+):\d+/.exec(error?.stack) ?? [];
  return `${file ? `${file}, line ${line}` : loader}: ${error?.message ?? error}`;
}

// After another save this result is of no use, and the cores are needed for the next.
if (saved) watchFile(saved, { interval: 50, persistent: false }, () => fail(""));
process.on("exit", (code) => {
  if (code === 0 && fstatSync(STDOUT).size === 0) fail(`${loader} ended with no result`);
});

try {
  const outdir = resolve(root, "../bundles", loader);
  await build({
    // The pool looks for its worker beside itself, so every chunk stays in one folder.
    entryPoints: { loader, worker: "src/host/threads/worker.ts" },
    outdir,
    bundle: true,
    splitting: true,
    packages: "external",
    platform: "node",
    format: "esm",
    sourcemap: true,
    sourcesContent: false,
    logLevel: "silent",
  });
  process.argv.splice(
    1,
    Infinity,
    loader,
    ...process.argv.slice(process.argv.indexOf(positionals[0]) + 1),
  );
  process.setSourceMapsEnabled(true);
  await import(pathToFileURL(join(outdir, "loader.js")).href);
} catch (error) {
  fail(causeOf(error));
}
