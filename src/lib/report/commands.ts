import type { BenchSpec } from "../evaluate/bench.js";
import { caseIndexOf, wordsFor } from "../evaluate/runs/variation.js";
import { shellWord } from "../shell-word.js";
import type { Scenario } from "../sim/scenarios/scenario.js";

/** Writes the commands that a result offers its reader, ready to paste. */
export class Commands {
  /** @param program How the reader starts guardian. */
  constructor(
    private readonly program: string,
    private readonly scenarios: readonly Scenario[] = [],
  ) {}

  line(...words: string[]): string {
    return `${this.program} ${words.map(shellWord).join(" ")}`;
  }

  /** Shows one run again, with everything that shaped it. */
  trace({ flags = [] }: BenchSpec, scenario: string, seed: number, ...more: string[]): string {
    return this.line("trace", ...this.wordsOf(scenario), "--seed", String(seed), ...more, ...flags);
  }

  private wordsOf(name: string): readonly string[] {
    for (const scenario of this.scenarios) {
      const index = caseIndexOf(scenario, name);
      if (index !== undefined) return wordsFor(scenario, index);
    }
    return ["--scenario", name];
  }
}
