// Bundles the installed command: each thread starts sooner, and constants fold across modules.
import { build } from "rolldown";

await build({
  input: ["scripts/cli.ts", "src/host/threads/worker.ts", "src/host/threads/command-bridge.ts"],
  // Left out, the CommonJS packages would be scanned for their exports at each start.
  external: /^(?!jstat$|commander$)[^./](?!:)/,
  platform: "node",
  output: {
    dir: process.argv[2] ?? "build/scripts",
    codeSplitting: {
      groups: [{ name: "core", test: /src.lib.(guardian|sim|evaluate.(loop|measures))\b/ }],
    },
  },
});
