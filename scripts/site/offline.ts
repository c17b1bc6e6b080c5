// Keeps Framework off the network. It leans on the layout of Framework's cache, as packages.ts does.
import { mkdirSync } from "node:fs";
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

export function stayOffline(): void {
  process.env.OBSERVABLE_TELEMETRY_DISABLE = "true";
  for (const name of LOOKED_UP)
    mkdirSync(`${CACHE}/_npm/${name}@0.0.0-offline`, { recursive: true });
  // A stray CDN import then fails for everyone alike, not only for those with no network.
  globalThis.fetch = (target) => {
    const address = target instanceof Request ? target.url : String(target);
    const advice =
      "import each package from node_modules by its bare name, even Plot, Inputs and html";
    return Promise.reject(new Error(`the site may not fetch ${address}: ${advice}`));
  };
}
