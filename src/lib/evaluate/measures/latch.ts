/** Cycles in a row that something must hold to fire, and must not hold to re-arm. */
export interface Persistence {
  fireCycles: number;
  rearmCycles: number;
}

/** Turns what holds in single cycles into spells, so that each is counted once. */
export class Latch {
  active = false;
  firings = 0;
  private streakCycles = 0;

  constructor(private readonly persistence: Persistence) {}

  /** Returns whether this cycle flipped it. */
  step(holds: boolean): boolean {
    if (holds === this.active) {
      this.streakCycles = 0;
      return false;
    }
    const { fireCycles, rearmCycles } = this.persistence;
    if (++this.streakCycles < (holds ? fireCycles : rearmCycles)) return false;
    this.active = holds;
    this.streakCycles = 0;
    if (holds) this.firings++;
    return true;
  }
}
