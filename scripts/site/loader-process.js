// Runs a bundled loader for run-loader.js, and tells it the cause of any failure.
import { pathToFileURL } from "node:url";

// What is left is the loader's own name and parameters, where a script would find them.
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
