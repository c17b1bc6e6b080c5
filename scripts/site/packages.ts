// Where pages get their npm packages. It leans on the layout of Framework's cache, hence the exact pin.
import { build } from "esbuild";
import { existsSync, mkdirSync, readFileSync, renameSync } from "node:fs";
import { dirname } from "node:path";
import { CACHE } from "./workspace.js";

/** Framework asks a registry for the latest version of each of these, unless its cache has one. */
const LOOKED_UP = [
  "@observablehq/plot",
  "@observablehq/sample-datasets",
  "apache-arrow",
  "arquero",
  "d3",
  "d3-dsv",
  "echarts",
  "htl",
  "leaflet",
  "lodash",
  "mapbox-gl",
  "parquet-wasm",
  "react",
  "react-dom",
  "topojson-client",
];

/** Framework would take ten seconds to bundle these, where esbuild takes a fraction of one. */
const LARGE = ["d3", "@observablehq/plot", "apache-arrow", "zod"];

export function stayOffline(): void {
  process.env.OBSERVABLE_TELEMETRY_DISABLE = "true";
  for (const name of LOOKED_UP)
    mkdirSync(`${CACHE}/_npm/${name}@0.0.0-offline`, { recursive: true });
  // A stray CDN import then fails for everyone alike, not only for those with no network.
  globalThis.fetch = (target) => {
    const address = target instanceof Request ? target.url : String(target);
    const advice = "import the package from node_modules, by its bare name";
    return Promise.reject(new Error(`the site may not fetch ${address}: ${advice}`));
  };
}

function addressOf(name: string): string {
  const manifest = readFileSync(`node_modules/${name}/package.json`, "utf8");
  return `/_node/${name}@${(JSON.parse(manifest) as { version: string }).version}/index.js`;
}

export async function bundleLargePackages(): Promise<void> {
  for (const name of LARGE) {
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
