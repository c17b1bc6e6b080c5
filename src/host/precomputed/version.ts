// The installed command has no source to read, so scripts/bundle.js puts this module's value in its place.
import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { codeIn, HASH_DIGITS } from "../site/version.js";

const inCheckout = (path: string): string =>
  fileURLToPath(new URL(`../../../${path}`, import.meta.url));

const manifest = readFileSync(inCheckout("package.json"), "utf8");
const hash = createHash("sha256");
for (const file of codeIn(inCheckout("src"))) hash.update(readFileSync(file));

export default {
  version: (JSON.parse(manifest) as { version: string }).version,
  codeVersion: hash.digest("hex").slice(0, HASH_DIGITS),
};
