// Runs a bundled loader for run-loader.js, and tells it the cause of any failure.
import { pathToFileURL } from "node:url";

function causeOf(error) {
  if (error?.name === "InputError") return error.message;
  const [, file, line] = /\n +at (?:.*\()?(.+\.ts):(\d+):\d+/.exec(error?.stack) ?? [];
  return `${file ? `${file}, line ${line}: ` : ""}${error?.message ?? error}`;
}

process.setSourceMapsEnabled(true);
// The loader then finds its own name and parameters where a script does.
process.argv.splice(1, 1);
await import(pathToFileURL(process.argv[1]).href).catch((error) =>
  process.send(causeOf(error), () => process.exit(1)),
);
