import { defineConfig } from "vitest/config";

const slow = { testTimeout: 120_000, hookTimeout: 600_000, fileParallelism: false };

export default defineConfig({
  test: {
    maxWorkers: "100%",
    projects: [
      {
        test: {
          name: "unit",
          include: ["test/**/*.test.ts"],
          exclude: ["test/browser", "test/package"],
          testTimeout: 120_000,
          isolate: false,
          // Node's own imports run faster than Vite's, but coverage needs Vite's.
          experimental: {
            viteModuleRunner: process.argv.includes("--coverage"),
            nodeLoader: false,
          },
          execArgv: ["--import", "tsx"],
        },
      },
      { test: { name: "browser", include: ["test/browser/*.test.ts"], ...slow } },
      { test: { name: "package", include: ["test/package/*.test.ts"], ...slow } },
    ],
    coverage: {
      include: [
        "src/lib/guardian",
        "src/lib/evaluate/{rows,family-rows,manner-rows,measures/alert-timing,verdicts/{expectations,tally,check-result,suite-tally}}.ts",
      ],
      thresholds: { lines: 100 },
    },
  },
});
