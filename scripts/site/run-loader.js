// How Framework runs a loader: from one version of the code, and again if that changes
// before it ends. JavaScript, so that this file needs no tsx.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, futimesSync, readFileSync, statSync, watchFile, writeFileSync } from "node:fs";
import { constants, setPriority } from "node:os";
import { join, relative, resolve, sep } from "node:path";
import { buffer } from "node:stream/consumers";
import { stripVTControlCharacters } from "node:util";
import { build } from "rolldown";
import { CORE_CHUNK } from "../core-chunk.js";

/** src/components/loading.ts reads what follows it. */
const FAILURE = "\0failure:";
const STDOUT = 1;
/** Dates are rounded when they are set, and a result must not come out older than its loader. */
const ROUNDING_MS = 2;

const [mode, root, interpreter, file, ...parameters] = process.argv.slice(2);
const loader = join("src", relative(root, file));
const outdir = resolve(root, "../bundles", loader + parameters.join());
const VERSION = join(root, "data/version.json");

/** Files of src keep their names, for messages, and are read from this process's copy. */
const fromCopy = {
  name: "from-copy",
  load: {
    filter: { id: /\.(ts|js|json)$/ },
    handler(path) {
      const inSrc = relative("src", path);
      return inSrc.startsWith("..") ? null : readFileSync(join(root, inSrc), "utf8");
    },
  },
};

/** With the pool's worker, since tsx would take a good part of a second in every thread. */
async function bundle() {
  await build({
    // The pool looks for its worker beside itself, so every chunk stays in one folder.
    input: { loader: resolve(loader), worker: resolve("src/host/threads/worker.ts") },
    // Packages are left out of the bundle, except "guardian", which names this checkout's own source.
    external: /^(?!guardian$)[^./](?!:)/,
    plugins: [fromCopy],
    platform: "node",
    logLevel: "silent",
    output: {
      dir: outdir,
      codeSplitting: CORE_CHUNK,
      sourcemap: true,
      sourcemapExcludeSources: true,
    },
  }).catch(({ errors: [{ loc, message }] }) => {
    // A reader needs only the first line, less its code: "Unexpected token", not "[PARSE_ERROR] …".
    const [, text] = /^(?:\[\w+\] )?(.*)/.exec(stripVTControlCharacters(message));
    throw new Error(loc ? `${loc.file}, line ${loc.line}: ${text}` : text);
  });
}

async function commandFor() {
  if (!file.endsWith(".ts")) return [...JSON.parse(interpreter), file];
  await bundle();
  // Every core is busy, so the collector would only wait for its helpers.
  const node = [process.execPath, "--single-threaded-gc"];
  return [...node, "scripts/site/loader-process.js", join(outdir, "loader.js"), loader];
}

/** In a process of its own, which can be stopped even while an arbiter is in an endless loop. */
async function outputOf(version, signal) {
  const [program, ...words] = await commandFor();
  const child = spawn(program, [...words, ...parameters], {
    env: { ...process.env, GUARDIAN_VERSION: version },
    stdio: ["ignore", "pipe", "pipe", "ipc"],
    killSignal: "SIGKILL",
    signal,
  });
  let cause = `${loader} ended with no result`;
  child.on("message", (message) => (cause = message));
  child.stderr.pipe(process.stderr);
  const [output, [code]] = await Promise.all([buffer(child.stdout), once(child, "close")]);
  if (code !== 0 || output.length === 0) throw new Error(cause);
  return output;
}

/** A build has to fail. A preview has to show why, and a page can read only a loader's output. */
function failure({ message }, version) {
  const cause = message.replaceAll(process.cwd() + sep, "");
  console.error(`\nerror: ${cause}`);
  if (mode === "build") process.exit(1);
  // A loader such as safety.md.ts writes a whole page. Quoted, the cause is not read as Markdown.
  if (/\.md\.\w+$/.test(file)) return `**There are no results.** \${${JSON.stringify(cause)}}`;
  return FAILURE + JSON.stringify({ ...JSON.parse(version), cause });
}

let outdated;
watchFile(VERSION, { interval: 25, persistent: false }, () => outdated.abort());

// The file goes when the preview or the build ends.
while (existsSync(VERSION)) {
  outdated = new AbortController();
  const version = readFileSync(VERSION, "utf8");
  const touchedAt = new Date(statSync(file).mtimeMs + ROUNDING_MS);
  const result = await outputOf(version, outdated.signal).catch((error) => error);
  if (!outdated.signal.aborted) {
    writeFileSync(STDOUT, result instanceof Error ? failure(result, version) : result);
    // Framework then takes it for stale if the loader has been touched since this run began.
    futimesSync(STDOUT, touchedAt, touchedAt);
    break;
  }
  // The page may have other results to show first.
  setPriority(constants.priority.PRIORITY_BELOW_NORMAL);
}
