// Bundles the installed command, so that each thread starts sooner and runs faster.
import { pathToFileURL } from "node:url";
import { build } from "rolldown";
import { tsImport } from "tsx/esm/api";
import { CORE_CHUNK } from "./core-chunk.js";

/** These modules need the checkout, so the bundle gets their values in place of their code. */
const precomputed = {
  name: "precomputed",
  load: {
    filter: { id: /src.host.precomputed./ },
    async handler(path) {
      const module = await tsImport(pathToFileURL(path).href, import.meta.url);
      return `export default ${JSON.stringify(module.default)}`;
    },
  },
};

const THREAD_ENTRIES = ["worker", "command-bridge", "library-process"];

await build({
  input: ["scripts/cli.ts", ...THREAD_ENTRIES.map((name) => `src/host/threads/${name}.ts`)],
  // Left out, the CommonJS packages would be scanned for their exports at each start.
  external: /^(?!jstat$|commander$|leven$)[^./](?!:)/,
  plugins: [precomputed],
  platform: "node",
  output: { dir: process.argv[2] ?? "build/scripts", codeSplitting: CORE_CHUNK },
});
