// Puts the largest npm packages in Framework's cache, ready bundled. The cache's layout is not
// documented, which is one reason why Framework's version is pinned.
import { build } from "esbuild";
import { existsSync, mkdirSync, readFileSync, renameSync } from "node:fs";
import { dirname } from "node:path";
import { CACHE } from "./workspace.js";

/** Framework would take ten seconds over these, and would bundle arquero with Node's own modules. */
const LARGE = ["d3", "@observablehq/plot", "apache-arrow", "arquero", "jstat", "zod"];
/** These read recordings. Framework would bundle each of their own dependencies apart. */
const READERS = [
  "@foxglove/rosmsg",
  "@foxglove/rosmsg2-serialization",
  "@mcap/core",
  "fzstd",
  "hyparquet",
  "hyparquet-compressors",
  "lz4js",
];

function addressOf(name: string): string {
  const manifest = readFileSync(`node_modules/${name}/package.json`, "utf8");
  return `/_node/${name}@${(JSON.parse(manifest) as { version: string }).version}/index.js`;
}

export async function bundleLargePackages(): Promise<void> {
  for (const name of [...LARGE, ...READERS]) {
    const file = CACHE + addressOf(name);
    if (existsSync(file)) continue;
    const outfile = `${CACHE}/package.js`;
    await build({
      entryPoints: [name],
      outfile,
      bundle: true,
      minify: true,
      format: "esm",
      alias: name === "d3" ? {} : { d3: addressOf("d3") },
      external: ["/_node/*"],
    });
    // Other processes share the folder, and must never find half a file.
    mkdirSync(dirname(file), { recursive: true });
    renameSync(outfile, file);
  }
}
