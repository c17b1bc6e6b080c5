// A run in which a fault did nothing must not read as one that withstood it.

const WHY_IDLE = {
  late: "the run ended before it began",
  absent: "the run lacks a signal that it needs",
  unchanged: "it changed nothing",
};

/** What each fault did in one run, by the fault's text. */
export type FaultEffects = Record<string, "acted" | keyof typeof WHY_IDLE>;

/** How often each fault acted, over many runs. */
export class FaultTally {
  private readonly faults = new Map<string, { runs: number; idle: number; why: Set<string> }>();

  add(effects: FaultEffects | undefined): this {
    if (effects === undefined) return this;
    for (const [fault, effect] of Object.entries(effects)) {
      const seen = this.faults.get(fault) ?? { runs: 0, idle: 0, why: new Set() };
      this.faults.set(fault, seen);
      seen.runs++;
      if (effect === "acted") continue;
      seen.idle++;
      seen.why.add(WHY_IDLE[effect]);
    }
    return this;
  }

  /** Those that acted in no run. */
  get untested(): string[] {
    return [...this.faults].filter(([, { runs, idle }]) => idle === runs).map(([fault]) => fault);
  }

  /** A sentence for each fault that did not act in every run. */
  get remarks(): string[] {
    return [...this.faults]
      .filter(([, { idle }]) => idle > 0)
      .map(([fault, { runs, idle, why }]) => {
        const where = idle < runs ? ` in ${Math.ceil((100 * idle) / runs)}% of its runs` : "";
        return `${fault} was not tested${where}: ${[...why].sort().join(", or ")}.`;
      });
  }
}
