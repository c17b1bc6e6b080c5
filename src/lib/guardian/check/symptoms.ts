/** The ways in which a channel is found wrong, most telling first. */
export const SYMPTOMS = {
  frozen: "it repeats one reading",
  inconsistent: "its rate does not agree with how its range changes",
  misaligned: "it places objects to one side of where they go",
  disputed: "the channels differ on where an object is, and the more dangerous is heeded",
};

export type SymptomName = keyof typeof SYMPTOMS;

/** A symptom lasts once it has shown for half a second more than it has not. */
const LASTING_CYCLES = 10;

/** One channel's. They cost nothing in the cycles that show none. */
export class Symptoms {
  private readonly shown: Partial<Record<SymptomName, { score: number; cycle: number }>> = {};

  show(name: SymptomName, cycle: number): void {
    const score = Math.min(2 * LASTING_CYCLES, this.scoreIn(name, cycle - 1) + 1);
    if (this.shown[name]?.cycle !== cycle) this.shown[name] = { score, cycle };
  }

  lasts(name: SymptomName, cycle: number): boolean {
    return this.scoreIn(name, cycle) >= LASTING_CYCLES;
  }

  private scoreIn(name: SymptomName, cycle: number): number {
    const last = this.shown[name];
    return last ? Math.max(0, last.score - (cycle - last.cycle)) : 0;
  }
}
