// Bundles the installed command, so that each thread starts sooner and runs faster.
import { build } from "rolldown";
import { CORE_CHUNK } from "./core-chunk.js";

await build({
  input: ["scripts/cli.ts", "src/host/threads/worker.ts", "src/host/threads/command-bridge.ts"],
  // Left out, the CommonJS packages would be scanned for their exports at each start.
  external: /^(?!jstat$|commander$)[^./](?!:)/,
  platform: "node",
  output: { dir: process.argv[2] ?? "build/scripts", codeSplitting: CORE_CHUNK },
});
