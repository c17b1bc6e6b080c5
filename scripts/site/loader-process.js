// Runs a bundled loader for run-loader.js, and tells it the cause of any failure.
import { pathToFileURL } from "node:url";

// Takes this script and the bundle out of argv, so that the loader sees its own path and parameters.
const [, bundle] = process.argv.splice(1, 2);
const loader = process.argv[1];

function causeOf(error) {
  if (error?.name === "InputError") return error.message;
  const [, file, line] = /\n +at (?:.*\()?(.+\.ts):(\d+):\d+/.exec(error?.stack) ?? [];
  return `${file ? `${file}, line ${line}` : loader}: ${error?.message ?? error}`;
}

process.setSourceMapsEnabled(true);
await import(pathToFileURL(bundle).href).catch((error) =>
  process.send(causeOf(error), () => process.exit(1)),
);
