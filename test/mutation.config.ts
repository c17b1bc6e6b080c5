import { defineConfig } from "vitest/config";

// Stryker reruns these for every mutant, so the tests that simulate thousands of runs are left out.
export default defineConfig({
  test: {
    include: [
      "test/guardian/*.test.ts",
      "test/evaluate/{open-loop-score,rows,tally,table}.test.ts",
    ],
    exclude: ["test/guardian/{field-cases,properties}.test.ts"],
    isolate: false,
  },
});
