import { basename } from "node:path";
import { defineConfig } from "vitest/config";
import { BaseSequencer } from "vitest/node";

/** Runs the mutated file's own tests first, since a mutant's run ends at its first failure. */
class OwnTestsFirst extends BaseSequencer {
  override async sort(files) {
    const own = `${basename(this.ctx.config.related?.[0] ?? "", ".ts")}.test.ts`;
    const rank = ({ moduleId }) => Number(basename(moduleId) !== own);
    return (await super.sort(files)).toSorted((a, b) => rank(a) - rank(b));
  }
}

// Stryker reruns these for every mutant, so the tests that simulate whole runs are left out.
export default defineConfig({
  test: {
    include: [
      "test/guardian/*.test.ts",
      "test/evaluate/**/{rows,alert-timing,blame,expectations,tally,suite-tally}.test.ts",
    ],
    exclude: ["test/guardian/{field-cases,road-cases,golden,properties,town}.test.ts"],
    isolate: false,
    sequence: { sequencer: OwnTestsFirst },
  },
});
